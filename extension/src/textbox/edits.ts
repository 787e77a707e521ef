/** From one text to another in small steps, so that an editor's links and formatting stay. */

import { diffArrays } from "diff";
import { tokensOf } from "../paraphrase/tokens";

/** In UTF-16 units, as the DOM counts. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** Text in one format. */
export interface Run extends Span {
  /** Bold, italic or the like. */
  isStressed: boolean;
}

/** Every character is in a run or in a fixed span, which typing could not make again. */
export interface Layout {
  text: string;
  runs: Run[];
  fixed: Span[];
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
 * The edits that turn a text into `next`, in order, with none touching a fixed span.
 * Undefined if the fixed spans would have to move.
 */
export function editsAround(layout: Layout, next: string): Edit[] | undefined {
  const { text, fixed, runs } = layout;
  const edits: Edit[] = [];
  let [done, nextDone] = [0, 0];
  for (const span of [...fixed, undefined]) {
    const kept = span ? text.slice(span.start, span.end) : "";
    const found = span ? next.indexOf(kept, nextDone) : next.length;
    if (found < 0) return undefined;
    const [from, to] = [text.slice(done, span?.start), next.slice(nextDone, found)];
    // Typing needs ordinary text to type in, and so does typing the old words back.
    if (!from !== !to) return undefined;
    if (from !== to) edits.push(...editsWithin(from, to, done, runs));
    [done, nextDone] = [span?.end ?? text.length, found + kept.length];
  }
  return edits.flatMap((edit) => keystrokes(edit, layout));
}

/** Changes with no formatting between them are one edit. */
function editsWithin(from: string, to: string, offset: number, runs: Run[]): Edit[] {
  const changes = diffArrays(tokensOf(from), tokensOf(to), { maxEditLength: MOST_CHANGES }) ?? [
    { value: [from], added: false, removed: true },
    { value: [to], added: true, removed: false },
  ];
  const edits: Edit[] = [];
  let end = offset;
  for (const { value: tokens, added, removed } of changes) {
    const [start, value] = [end, tokens.join("")];
    if (!added) end += value.length;
    if (!added && !removed) continue;
    const text = added ? value : "";
    const last = edits.at(-1);
    const between = last ? from.slice(last.end - offset, start - offset) : "";
    if (last && (!between || runs.some((run) => run.start <= last.start && end <= run.end))) {
      last.text += between + text;
      last.end = end;
    } else {
      edits.push({ start, end, text });
    }
  }
  return edits;
}

/** Typed text takes the format of the character before it, which must not spread bold or code. */
function keystrokes(edit: Edit, layout: Layout): Edit[] {
  const { start, end, text } = edit;
  const touched = layout.runs.filter((run) => run.start <= end && start <= run.end);
  const isInside = touched.some((run) => run.start < start && end <= run.end && !run.isStressed);
  if (!text || isInside) return [edit];

  const overlapped = touched.filter((run) => run.start < end && start < run.end);
  const choices = overlapped.length > 0 ? overlapped : touched;
  const run = choices.findLast(({ isStressed }) => !isStressed) ?? (choices[0] as Run);
  if (run.start === end) {
    // The run only begins here, so its first character is typed again after the new words.
    const [first = ""] = layout.text.slice(end, end + 2);
    return keystrokes({ start, end: end + first.length, text: text + first }, layout);
  }
  const caret = Math.min(end, run.end);
  return [
    { start, end: caret, text: "" },
    { start: caret, end: caret, text },
    { start: caret, end, text: "" },
  ].filter((step) => step.text || step.start < step.end);
}
