/** Stands between the extension and the real server, to see what is sent and to get in its way. */

import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Server } from "./server";

interface Detect {
  texts: string[];
  sensitivity: string;
  explain: boolean;
}

export interface Paraphrase {
  text: string;
  keep: string[];
}

/** Starts the response to answer in the server's place, or waits to hold the request up. */
type Obstacle = (path: string, response: ServerResponse) => unknown;

export class Relay {
  requests: Detect[] = [];
  paraphrases: Paraphrase[] = [];
  obstacle?: Obstacle;
  #http = createServer((incoming, response) => this.#pass(incoming, response));

  constructor(readonly server: Server) {}

  get port(): number {
    return (this.#http.address() as AddressInfo).port;
  }

  get texts(): string[] {
    return this.requests.flatMap(({ texts }) => texts);
  }

  async start(): Promise<void> {
    await once(this.#http.listen(0, "127.0.0.1"), "listening");
  }

  stop(): void {
    this.#http.close().closeAllConnections();
  }

  /** Holds every request for scores until the returned function is called. */
  hold(): () => void {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    this.obstacle = (path) => path === "/v1/detect" && released;
    return release;
  }

  async #pass(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url: path = "", headers } = incoming;
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const log = path === "/v1/paraphrase" ? this.paraphrases : this.requests;
    if (method === "POST") log.push(JSON.parse(body.toString()));
    await this.obstacle?.(path, response);
    if (response.headersSent) return;
    const options = { host: "127.0.0.1", port: this.server.port, method, path, agent: false };
    request({ ...options, headers: { ...headers, connection: "close" } }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode ?? 500, reply.headers));
      response.on("close", () => reply.destroy());
    })
      .on("error", () => response.destroy())
      .end(body);
  }
}
