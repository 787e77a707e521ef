/** Connects a page's reader to the rest of the extension, and starts it afresh when told to. */

import type { ContentScriptContext } from "wxt/utils/content-script-context";
import { answer, askBackground } from "../messages";
import { isPrivatePage } from "../sites/adapters";
import type { Reader } from "./reader";
import { tallyOf } from "./report";
import { step } from "./stepping";

/** Resolves to undefined when the site is switched off. */
type Start = (signal: AbortSignal) => Promise<Reader | undefined>;

export function control(script: ContentScriptContext, kind: "forum" | "article", start: Start) {
  let reader: Reader | undefined;
  let reading = new AbortController();
  let started: Promise<void>;

  async function restart() {
    reading.abort();
    reading = new AbortController();
    const { signal } = reading;
    reader = undefined;
    const next = await start(signal);
    if (signal.aborted) return;
    reader = next;
    if (!reader) await askBackground("counted", 0);
  }

  const stopAnswering = answer({
    async report() {
      await started;
      const active = reader ? kind : "off";
      return {
        origin: location.origin,
        state: isPrivatePage(document) ? "private" : active,
        ...(reader?.report() ?? { tally: tallyOf([]), flagged: [] }),
      };
    },
    firstPost: () => (isPrivatePage(document) ? undefined : reader?.firstPost()),
    jump: (id) =>
      reader
        ?.flags()
        .find((flag) => flag.id === id)
        ?.reveal(),
    step: (direction) => reader && step(reader.flags(), direction),
    resume: () => reader?.resume(),
    restart() {
      started = restart();
    },
  });
  script.onInvalidated(() => {
    reading.abort();
    stopAnswering();
  });
  // Reading `isInvalid` ends a script that an update or a removal has left behind.
  script.addEventListener(document, "visibilitychange", () => script.isInvalid);
  started = restart();
}
