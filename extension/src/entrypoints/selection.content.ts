import { defineContentScript } from "wxt/utils/define-content-script";
import { answer } from "../messages";
import type { Box } from "../textbox/box";
import { editorBox } from "../textbox/editor";
import { fieldBox, isSecret } from "../textbox/field";
import { focusedElement } from "../textbox/focus";
import { Passage } from "../textbox/passage";
import type { Picked } from "../toolbar/selection";

function boxOf(element: Element | null): Box | undefined {
  if (element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement) {
    return fieldBox(element);
  }
  return element instanceof HTMLElement && element.isContentEditable
    ? editorBox(element)
    : undefined;
}

/** Each right-click runs this script anew, and the passage outlives that. Pages cannot see it. */
const frame = globalThis as { passage?: Passage };

function pick({ hold }: { hold: boolean }): Picked {
  const focused = focusedElement();
  if (focused && isSecret(focused)) return { kind: "password" };
  const box = boxOf(focused);
  const span = box?.selected();
  if (!box || !span || span.start === span.end) {
    return { kind: "page", text: getSelection()?.toString() ?? "" };
  }
  const passage = new Passage(box, span);
  if (hold) frame.passage = passage;
  return { kind: box.isWritable() ? "box" : "page", text: passage.text };
}

export default defineContentScript({
  registration: "runtime",
  noScriptStartedPostMessage: true,
  main(script) {
    script.onInvalidated(
      answer({ pick, replace: (replacement) => frame.passage?.replace(replacement) ?? "gone" }),
    );
  },
});
