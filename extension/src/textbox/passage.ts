/** The selected part of a text box, followed so that it can be replaced later. */

import type { Box, Refusal } from "./box";
import { applyEdit, follow, type Span } from "./edits";

export interface Replacement {
  /** What the panel last knew the passage to be. */
  from: string;
  to: string;
}

const words = (text: string) => text.trim().replace(/\s+/g, " ");

export class Passage {
  text: string;
  #box: Box;
  #span: Span;
  /** All of the box's text, when the passage was at `#span`. */
  #seen: string;

  constructor(box: Box, span: Span) {
    this.#box = box;
    this.#span = span;
    this.#seen = box.read();
    this.text = this.#seen.slice(span.start, span.end);
  }

  async replace({ from, to }: Replacement): Promise<Refusal | "replaced"> {
    const box = this.#box;
    if (from !== this.text || !box.isWritable()) return "gone";
    const before = box.read();
    const span = follow(this.#seen, this.#span, before);
    if (!span) return "changed";
    const refusal = await box.write(span, to);
    if (refusal) return refusal;

    const after = box.read();
    if (words(after) !== words(applyEdit(before, { ...span, text: to }))) return "rejected";
    this.text = to;
    this.#span = { start: span.start, end: span.end + after.length - before.length };
    this.#seen = after;
    return "replaced";
  }
}
