/** The real server: gunicorn and the shipped model, with a home of its own. */

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { MODELS, scratchFolder, WHOWROTE } from "./paths";

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export class Server {
  #home = scratchFolder();
  #env = {
    // A developer's own settings could send the tests' text to an endpoint.
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith("WHOWROTE_WRITER_")),
    ),
    WHOWROTE_HOME: this.#home,
    WHOWROTE_MODELS: MODELS,
  };
  #process?: ChildProcess;

  constructor(readonly port: number) {}

  get address(): string {
    return `http://localhost:${this.port}`;
  }

  addKey(name: string): string {
    return execFileSync(WHOWROTE, ["keys", "add", name], { env: this.#env, stdio: "pipe" })
      .toString()
      .trim();
  }

  /** The passages that the model flags in a text, cut out by code point. */
  async flaggedIn(text: string): Promise<string[]> {
    const response = await fetch(`${this.address}/v1/detect`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ texts: [text] }),
    });
    const [{ passages }] = (await response.json()).results;
    return passages.map(({ start, end }) => [...text].slice(start, end).join(""));
  }

  /** Each paragraph of a passage is a highlight of its own, without Markdown's marks. */
  async highlightsFor(texts: string[]): Promise<string[]> {
    const passages = await Promise.all(texts.map((text) => this.flaggedIn(text)));
    expect(passages, "the model must flag every one of these samples").not.toContainEqual([]);
    return passages.flat().flatMap((passage) => passage.replace(/[\\`]/g, "").split("\n\n"));
  }

  async start(): Promise<void> {
    if (this.#process) return;
    const child = spawn(WHOWROTE, ["serve", "--port", String(this.port)], { env: this.#env });
    this.#process = child;
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (log += data));
    const health = () =>
      fetch(`http://127.0.0.1:${this.port}/health`).then(
        ({ status }) => status,
        () => log,
      );
    await expect.poll(health, { timeout: 90_000, intervals: [200] }).toBe(200);
  }

  async stop(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (child?.kill("SIGINT")) await once(child, "exit");
  }

  async discard(): Promise<void> {
    await this.stop();
    rmSync(this.#home, { recursive: true });
  }
}
