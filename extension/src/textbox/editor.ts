/** A contenteditable editor. Most keep a model of their own, so changes go in as typing does. */

import type { Box } from "./box";
import { Draft } from "./draft";
import { applyEdit, type Edit, editsAround } from "./edits";
import { focusedElement } from "./focus";

export function editorBox(editor: HTMLElement): Box {
  return {
    read: () => new Draft(editor).text,
    selected() {
      const root = editor.getRootNode();
      const shadowRoots = root instanceof ShadowRoot ? [root] : [];
      const [bounds] = getSelection()?.getComposedRanges({ shadowRoots }) ?? [];
      if (!bounds) return undefined;
      const range = new Range();
      range.setStart(bounds.startContainer, bounds.startOffset);
      range.setEnd(bounds.endContainer, bounds.endOffset);
      return new Draft(editor).spanOf(range);
    },
    isWritable: () => editor.isConnected && editor.isContentEditable,
    async write(span, text) {
      const draft = new Draft(editor);
      const edits = editsAround(draft, applyEdit(draft.text, { ...span, text }));
      if (!edits) return "formatting";
      editor.focus();
      if (focusedElement() !== editor) return "gone";
      // From the end, so that the places of those still to come hold.
      for (const edit of edits.reverse()) {
        if (!(await type(editor, draft.text, edit))) return "rejected";
      }
      return undefined;
    },
  };
}

async function type(editor: HTMLElement, original: string, edit: Edit): Promise<boolean> {
  const draft = new Draft(editor);
  const range = draft.rangeOf(edit);
  if (!range || !draft.text.startsWith(original.slice(0, edit.end))) return false;
  const { startContainer, startOffset, endContainer, endOffset } = range;
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  await editorsTurn();
  if (focusedElement() !== editor) return false;

  // `execCommand` sends no `beforeinput`, which is where editors take a change over.
  const event = new InputEvent("beforeinput", {
    inputType: edit.text ? "insertText" : "deleteContentBackward",
    data: edit.text || null,
    targetRanges: [new StaticRange(range)],
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  if (editor.dispatchEvent(event)) {
    document.execCommand(edit.text ? "insertText" : "delete", false, edit.text);
  }
  await editorsTurn();
  return true;
}

/** Editors learn of a new selection, and draw a change, in tasks of their own. */
function editorsTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 20));
}
