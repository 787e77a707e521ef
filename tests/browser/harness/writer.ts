/** Answers /v1/paraphrase in the server's place, where a test needs certain words or a failure. */

import type { ServerResponse } from "node:http";
import type { Relay } from "./relay";

/** Each sentence's rewrites, or the reason that it has none. */
export type Script = Record<string, string[] | string>;

const STRUCTURES = ["Passive", "Clause first", "Plain statement"];

export const event = (name: string, data: object) =>
  `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;

export const openStream = (response: ServerResponse) =>
  response.writeHead(200, { "Content-Type": "text/event-stream" }).write(": waiting\n\n");

export function sentenceEvents(text: string, script: Script): string[] {
  return Object.entries(script)
    .filter(([original]) => text.includes(original))
    .map(([original, answer]) => {
      const start = [...text.slice(0, text.indexOf(original))].length;
      const [rewrites, reason] = typeof answer === "string" ? [[], answer] : [answer, null];
      const candidates = rewrites.map((text, rank) => ({
        text,
        structure: STRUCTURES[rank],
        retention: 0.96 - rank * 0.03,
      }));
      return event("sentence", { start, end: start + [...original].length, candidates, reason });
    });
}

export function onParaphrase(
  relay: Relay,
  reply: (response: ServerResponse, text: string) => unknown,
) {
  relay.obstacle = (path, response) =>
    path === "/v1/paraphrase" && reply(response, relay.paraphrases.at(-1)?.text ?? "");
}

export function follow(relay: Relay, script: Script): void {
  onParaphrase(relay, (response, text) => {
    openStream(response);
    response.end(sentenceEvents(text, script).join("") + event("done", {}));
  });
}

export function refuse(response: ServerResponse, status: number, code: string, message: string) {
  response
    .writeHead(status, { "Content-Type": "application/json", "Retry-After": "1" })
    .end(JSON.stringify({ error: { code, message } }));
}

/** Puts another `writer` in the real server's /v1/info, on top of the present obstacle. */
export async function claimWriter(relay: Relay, writer: object | undefined): Promise<void> {
  const info = await (await fetch(`${relay.server.address}/v1/info`)).json();
  const other = relay.obstacle;
  relay.obstacle = (path, response) =>
    path === "/v1/info"
      ? response.end(JSON.stringify({ ...info, writer }))
      : other?.(path, response);
}
