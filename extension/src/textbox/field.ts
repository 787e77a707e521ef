/** A textarea or an input. */

import type { Box } from "./box";
import { applyEdit } from "./edits";
import { focusedElement } from "./focus";

type Field = HTMLTextAreaElement | HTMLInputElement;

/** A password that is being shown is in a text field, and only `autocomplete` tells. */
export function isSecret(element: Element): boolean {
  return element.matches('input:is([type="password" i], [autocomplete*="password" i])');
}

export function fieldBox(field: Field): Box {
  return {
    read: () => field.value,
    selected() {
      // Fields for numbers and e-mail addresses do not say.
      const { selectionStart: start, selectionEnd: end } = field;
      return start === null || end === null ? undefined : { start, end };
    },
    isWritable: () => field.isConnected && field.matches(":read-write") && !isSecret(field),
    async write(span, text) {
      const { length } = applyEdit(field.value, { ...span, text });
      if (field.maxLength >= 0 && length > field.maxLength) return "too_long";
      field.focus();
      // A hidden field takes no focus, and the text would go to whichever has it.
      if (focusedElement() !== field) return "gone";
      field.setSelectionRange(span.start, span.end);
      // Unlike setting `value`, this reaches React's handlers and the browser's own undo.
      return document.execCommand("insertText", false, text) ? undefined : "rejected";
    },
  };
}
