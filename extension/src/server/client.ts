/** The only code that calls the server. Every failure leaves here as a ServerError. */

import { EventSourceParserStream } from "eventsource-parser/stream";
import createClient, { type Client } from "openapi-fetch";
import { isAllowed } from "../settings/permissions";
import { parseAddress } from "./address";
import { API_VERSION, type DetectReply, type DetectRequest, type Info, type Streams } from "./api";
import { type Problem, ServerError } from "./problem";
import type { paths } from "./schema";

export interface Target {
  server: string;
  key: string;
}

/** Who is waiting for a stream. Aborting closes the connection, which stops the writer. */
export interface Caller {
  target: Target;
  signal: AbortSignal;
  onAccepted(): void;
}

const INFO_TIMEOUT_MS = 8_000;
/** Chrome stops a service worker whose response takes 30 s to start. */
const DETECT_TIMEOUT_MS = 25_000;
const LONGEST_PAUSE_MS = 600_000;

type Answer<T> = { data?: T; error?: unknown; response: Response };
type ErrorBody = { error?: { code?: string; message?: string } } | undefined;
type Cause = Omit<Problem, "server">;

export async function fetchInfo(target: Target): Promise<Info> {
  const info = await call(target, (client) =>
    client.GET("/v1/info", { signal: AbortSignal.timeout(INFO_TIMEOUT_MS) }),
  );
  const { server } = target;
  if (typeof info.api !== "number") throw new ServerError({ kind: "not_whowrote", server });
  if (info.api === API_VERSION) return info;
  const kind = info.api < API_VERSION ? "old_server" : "old_extension";
  throw new ServerError({ kind, server, detail: `version ${info.version}` });
}

export async function fetchDetections(target: Target, body: DetectRequest): Promise<DetectReply> {
  const reply = await call(target, (client) =>
    client.POST("/v1/detect", { body, signal: AbortSignal.timeout(DETECT_TIMEOUT_MS) }),
  );
  // Results pair with texts by position, so a short list would put flags on the wrong posts.
  if (reply.results?.length === body.texts.length) return reply;
  throw new ServerError({ kind: "not_whowrote", server: target.server });
}

export async function fetchAnchors(target: Target, text: string): Promise<string[]> {
  const signal = AbortSignal.timeout(DETECT_TIMEOUT_MS);
  return (await call(target, (client) => client.POST("/v1/anchors", { body: { text }, signal })))
    .anchors;
}

/** The events of a generating route, up to `done`. For a page: a service worker would be stopped. */
export async function* fetchEvents<Route extends keyof Streams>(
  { target, signal, onAccepted }: Caller,
  route: Route,
  request: Streams[Route]["request"],
): AsyncGenerator<Streams[Route]["event"]> {
  const { server } = target;
  const body = { ...request, stream: true };
  const stream = await call(target, async (client) => {
    const answer = await client.POST<keyof Streams, never>(route, {
      body,
      signal,
      parseAs: "stream",
    } as never);
    if (answer.response.status === 404) throw new ServerError({ kind: "no_writer", server });
    return answer as Answer<ReadableStream<BufferSource>>;
  });
  onAccepted();
  const events = stream
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  try {
    for await (const { event: name, data: json } of events) {
      signal.throwIfAborted();
      const data = JSON.parse(json);
      if (name === "error") {
        throw new ServerError({
          kind: "refused",
          detail: data.error.message,
          ...writersCause(data),
          server,
        });
      }
      yield { name, data } as Streams[Route]["event"];
      if (name === "done") return;
    }
  } catch (error) {
    if (error instanceof ServerError) throw error;
  }
  throw new ServerError({ kind: "cut_off", server });
}

async function call<T>(
  { server, key }: Target,
  request: (client: Client<paths>) => Promise<Answer<T>>,
): Promise<T> {
  const baseUrl = parseAddress(server);
  if (!baseUrl) throw new ServerError({ kind: "bad_address", server });
  // A header cannot carry anything else, and the failure would look like a network error.
  if (/[^!-~]/.test(key)) throw new ServerError({ kind: "wrong_key", server });

  let answer: Answer<T>;
  try {
    const headers = key ? { Authorization: `Bearer ${key}` } : {};
    answer = await request(
      createClient<paths>({ baseUrl, headers, credentials: "omit", redirect: "manual" }),
    );
  } catch (error) {
    if (error instanceof ServerError) throw error;
    throw new ServerError({ kind: await whyNoAnswer(error, baseUrl), server });
  }
  if (answer.data) return answer.data;
  throw new ServerError({ ...whyRefused(answer, key), server });
}

async function whyNoAnswer(error: unknown, address: string): Promise<Problem["kind"]> {
  if (error instanceof SyntaxError) return "not_whowrote";
  if (error instanceof DOMException && error.name === "TimeoutError") return "slow";
  return (await isAllowed(address)) ? "unreachable" : "permission";
}

function whyRefused({ response, error }: Answer<unknown>, key: string): Cause {
  const { status, type, headers } = response;
  if (type === "opaqueredirect") return { kind: "redirect" };
  if (status === 401) return { kind: key ? "wrong_key" : "no_key" };
  const message = (error as ErrorBody)?.error?.message;
  const cause = writersCause(error, headers.get("Retry-After"));
  if (cause) return cause;
  if (status === 429 || status === 503) {
    return { kind: "busy", detail: message, retryAt: retryTime(headers.get("Retry-After")) };
  }
  // What a proxy says when the server behind it is down.
  if (status === 502 || status === 504) return { kind: "unreachable" };
  if (typeof message === "string" && status !== 404) return { kind: "refused", detail: message };
  return status === 413 || status >= 500
    ? { kind: "refused", detail: `HTTP ${status}` }
    : { kind: "not_whowrote" };
}

/** These are told by their codes, since a proxy uses the same statuses for other things. */
function writersCause(body: unknown, retryAfter: string | null = null): Cause | undefined {
  const { code: kind, message: detail } = (body as ErrorBody)?.error ?? {};
  if (kind === "not_installed" || kind === "writer_failed") return { kind, detail };
  if (kind === "preparing" || kind === "busy") {
    return { kind, detail, retryAt: retryTime(retryAfter) };
  }
  return undefined;
}

/** Retry-After holds seconds or a date. */
function retryTime(header: string | null): number {
  const now = Date.now();
  const asked = /^\d+$/.test(header ?? "") ? now + Number(header) * 1000 : Date.parse(header ?? "");
  return Math.min(asked || now + 1000, now + LONGEST_PAUSE_MS);
}
