import type { Span } from "./edits";

/** Why a text box was left as it was, or in the case of `rejected`, may not have been. */
export type Refusal = "gone" | "changed" | "too_long" | "formatting" | "rejected";

/** A field or an editor in a page. */
export interface Box {
  read(): string;
  selected(): Span | undefined;
  isWritable(): boolean;
  /** Types `text` over a span of what `read` returns now. */
  write(span: Span, text: string): Promise<Refusal | undefined>;
}
