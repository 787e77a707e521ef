/** From one text to another in small steps, so that an editor's links and formatting stay. */

import { diffWordsWithSpace } from "diff";

/** In UTF-16 units, as the DOM counts. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** A diff's time grows with the square of this. Past it, the whole stretch is one edit. */
const MOST_CHANGES = 1_000;

export function applyEdit(text: string, edit: Edit): string {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/** Where a span of `before` is in `now`. Undefined if its text has changed, or could be either of two. */
export function follow(before: string, { start, end }: Span, now: string): Span | undefined {
  const at = (place: number) => ({ start: place, end: place + end - start });
  if (now.startsWith(before.slice(0, end))) return at(start);
  if (now.endsWith(before.slice(start))) return at(start + now.length - before.length);
  const passage = before.slice(start, end);
  const hasOne = (text: string) =>
    text.includes(passage) && text.indexOf(passage) === text.lastIndexOf(passage);
  return hasOne(before) && hasOne(now) ? at(now.indexOf(passage)) : undefined;
}

/**
 * The edits that turn `text` into `next`, in order, with none touching a `fixed` span.
 * Edits become one where `isPlain` says that no formatting lies between them.
 * Undefined if the fixed spans would have to move.
 */
export function editsAround(
  text: string,
  fixed: Span[],
  next: string,
  isPlain: (span: Span) => boolean,
): Edit[] | undefined {
  const edits: Edit[] = [];
  let [done, nextDone] = [0, 0];
  for (const span of [...fixed, undefined]) {
    const kept = span ? text.slice(span.start, span.end) : "";
    const found = span ? next.indexOf(kept, nextDone) : next.length;
    if (found < 0) return undefined;
    const [from, to] = [text.slice(done, span?.start), next.slice(nextDone, found)];
    // Typing needs ordinary text to type in, and so does typing the old words back.
    if (!from !== !to) return undefined;
    if (from !== to) edits.push(...editsWithin(from, to, done, isPlain));
    [done, nextDone] = [span?.end ?? text.length, found + kept.length];
  }
  return edits;
}

function editsWithin(from: string, to: string, offset: number, isPlain: (span: Span) => boolean) {
  const changes = diffWordsWithSpace(from, to, { maxEditLength: MOST_CHANGES }) ?? [
    { value: from, added: false, removed: true },
    { value: to, added: true, removed: false },
  ];
  const edits: Edit[] = [];
  let position = offset;
  for (const { value, added, removed } of changes) {
    const start = position;
    if (!added) position += value.length;
    if (!added && !removed) continue;
    const text = added ? value : "";
    const last = edits.at(-1);
    const between = last ? from.slice(last.end - offset, start - offset) : "";
    if (last && (!between.trim() || isPlain({ start: last.start, end: position }))) {
      last.text += between + text;
      last.end = position;
    } else {
      edits.push({ start, end: position, text });
    }
  }
  const [first, ...rest] = edits;
  if (!first?.text || first.start > offset) return edits;

  // Typed text takes the format of what precedes it, which here may be code or a link.
  // So it goes in after the stretch's first character, which is deleted afterwards.
  const [character = ""] = from;
  const after = offset + character.length;
  const text = first.end < after ? first.text + character : first.text;
  return [
    { start: offset, end: after, text: "" },
    { start: after, end: Math.max(first.end, after), text },
    ...rest,
  ];
}
