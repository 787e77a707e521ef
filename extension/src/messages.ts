/** Every message between the page, the background and the extension's own screens. */

import { type Browser, browser } from "wxt/browser";
import type { Correction } from "./corrections/store";
import type { Report } from "./page/report";
import type { Outcome } from "./server/problem";
import type { Scored } from "./server/scoring";
import type { Display } from "./settings/settings";
import type { Refusal } from "./textbox/box";
import type { Replacement } from "./textbox/passage";
import type { Frame, Picked } from "./toolbar/selection";

/** From a page's script. No request names an address, and no reply holds the key. */
interface FromPage {
  preferences(): { enabled: boolean; display: Display };
  score(request: { texts: string[]; explain: boolean }): Outcome<Scored[]>;
  dismiss(correction: Correction): void;
  restore(text: string): void;
  counted(flagged: number): void;
}

interface ToPage {
  report(): Report;
  /** The prose of the post at the top of the page. */
  firstPost(): string | undefined;
  jump(post: number): void;
  step(direction: 1 | -1): void;
  /** The server answers again. */
  resume(): void;
  /** What is on the page no longer follows the settings. */
  restart(): void;
  /** Reads the selection. With `hold`, a later `replace` means this one. */
  pick(request: { hold: boolean }): Picked;
  /** To the frame whose text box the selection came from. */
  replace(replacement: Replacement): Refusal | "replaced";
}

type Protocol = FromPage & ToPage;
type Kind = keyof Protocol;
type Reply<K extends Kind> = ReturnType<Protocol[K]>;
type Message = { [K in Kind]: { kind: K; body: Parameters<Protocol[K]>[0] } }[Kind];
type Handlers = {
  [K in Kind]?: (
    body: Parameters<Protocol[K]>[0],
    sender: Browser.runtime.MessageSender,
  ) => Reply<K> | Promise<Reply<K>>;
};

export async function askBackground<K extends keyof FromPage>(
  kind: K,
  ...[body]: Parameters<Protocol[K]>
): Promise<Reply<K>> {
  const answer = await browser.runtime.sendMessage({ kind, body });
  if ("error" in answer) throw new Error(answer.error);
  return answer.reply;
}

/** Resolves to undefined when no script of ours is reading that tab. */
export async function askTab<K extends keyof ToPage>(
  to: number | Frame,
  kind: K,
  ...[body]: Parameters<Protocol[K]>
): Promise<Reply<K> | undefined> {
  const { tabId, ...frame } = typeof to === "number" ? { tabId: to } : to;
  const answer = await browser.tabs
    .sendMessage(tabId, { kind, body }, frame)
    .catch(() => undefined);
  return answer?.reply;
}

export async function tellEveryTab(kind: "resume" | "restart"): Promise<void> {
  for (const { id } of await browser.tabs.query({})) {
    if (id !== undefined) void askTab(id, kind);
  }
}

/** Returns the function that stops answering. */
export function answer(handlers: Handlers): () => void {
  const listener = (
    { kind, body }: Message,
    sender: Browser.runtime.MessageSender,
    respond: (answer: unknown) => void,
  ) => {
    const handler = handlers[kind];
    if (!handler) return false;
    Promise.try(() => handler(body as never, sender) as unknown).then(
      (reply) => respond({ reply }),
      (error) => respond({ error: String(error) }),
    );
    return true;
  };
  browser.runtime.onMessage.addListener(listener);
  // A script left behind by an update has lost `runtime`.
  return () => browser.runtime?.onMessage.removeListener(listener);
}
