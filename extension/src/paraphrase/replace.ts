import { useRef, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { askTab } from "../messages";
import type { Refusal } from "../textbox/box";
import type { Selected } from "../toolbar/selection";

const REFUSALS: Record<Refusal, string> = {
  gone: "Not changed: the text box is no longer there. Copy the text instead.",
  changed: "Not changed: you have edited that text since. Select it again, or use Copy.",
  too_long: "Not changed: the text box does not take this much text.",
  formatting:
    "Not changed: a link, code or a line break would have to move. Pick another wording there, or copy the text.",
  rejected:
    "The text box did not take the change as given. Check it; its own undo (Ctrl+Z) goes back.",
};

/** Writes to the text box that a selection came from. Undoing is writing the selection back. */
export function useReplacement(
  selection: Selected | undefined,
  tell: (message: string, isError: boolean) => void,
) {
  const [written, setWritten] = useState<{ selection: Selected; text: string }>();
  const isWriting = useRef(false);
  if (!selection?.box) return undefined;
  const { box, text: original } = selection;
  const from = written?.selection === selection ? written.text : original;

  const write = async (to: string, done: string) => {
    if (isWriting.current) return;
    isWriting.current = true;
    // The user should see it happen, and a hidden tab's timers run slowly.
    await browser.tabs.update(box.tabId, { active: true }).catch(() => {});
    const outcome = (await askTab(box, "replace", { from, to })) ?? "gone";
    isWriting.current = false;
    if (outcome === "replaced") setWritten({ selection, text: to });
    tell(outcome === "replaced" ? done : REFUSALS[outcome], outcome !== "replaced");
  };

  return {
    replace: (text: string) => write(text, "Replaced in the text box."),
    undo: from === original ? undefined : () => write(original, "Your own words are back."),
  };
}
