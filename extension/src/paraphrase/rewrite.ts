/** A text with its sentences' rewrites, and the user's choices among them. */

import { diffArrays } from "diff";
import type { Candidate, Sentence } from "../server/api";
import { tokensOf } from "./tokens";

export interface Entry extends Sentence {
  /** The wording that the user picked, which may be the original. */
  picked?: string;
}

export interface Rewrite {
  source: string;
  sentences: Entry[];
}

export interface Line {
  /** What stands between this sentence and the last: spaces, list marks, code. */
  before: string;
  original: string;
  /** Those that keep the locked words. */
  candidates: Candidate[];
  text: string;
  /** Why there is no candidate. */
  why?: string;
  /** Whether asking again could give another answer. */
  canRetry: boolean;
}

const REASONS: Record<NonNullable<Sentence["reason"]>, string> = {
  too_short: "Too short to reword.",
  too_long: "Too long to reword safely. Split it into shorter sentences.",
  not_english: "Only English can be reworded.",
  no_good_rewrite: "No rewrite kept the meaning.",
};

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

export function wordsOf(text: string): string[] {
  return [...segmenter.segment(text)].filter((part) => part.isWordLike).map((part) => part.segment);
}

/** As the server matches `keep`: whole words, in either case. */
function holds(text: string, phrase: string): boolean {
  const literal = phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  return new RegExp(`(?<![\\p{L}\\p{N}_])${literal}(?![\\p{L}\\p{N}_])`, "iu").test(text);
}

/** The lines and the rest join into the text as it now reads. */
export function linesOf({ source, sentences }: Rewrite, keep: string[]) {
  const characters = [...source];
  let done = 0;
  const take = (end: number) => {
    const text = characters.slice(done, end).join("");
    done = end;
    return text;
  };
  const lines = sentences.map(({ start, end, candidates: all, reason, picked }): Line => {
    const [before, original] = [take(start), take(end)];
    const locked = keep.filter((phrase) => holds(original, phrase));
    const candidates = all.filter(({ text }) => locked.every((phrase) => holds(text, phrase)));
    const choices = [...candidates.map(({ text }) => text), original];
    const text = choices.find((choice) => choice === picked) ?? (choices[0] as string);
    const line = {
      before,
      original,
      candidates,
      text,
      canRetry: !reason || reason === "no_good_rewrite",
    };
    if (candidates.length > 0) return line;
    // A newer server may give a reason that this build has no words for.
    const why =
      all.length > 0 ? "No rewrite so far keeps the locked words." : reason && REASONS[reason];
    return { ...line, why: why ?? "The server left it as it was." };
  });
  const rest = take(characters.length);
  return { lines, rest, text: lines.map(({ before, text }) => before + text).join("") + rest };
}

/** Puts new candidates first, and shows the best of them. */
export function withMore(entry: Entry, more: Candidate[]): Entry {
  const fresh = more.filter(({ text }) => !entry.candidates.some((known) => known.text === text));
  if (fresh.length === 0) return entry;
  return { start: entry.start, end: entry.end, candidates: [...fresh, ...entry.candidates] };
}

/** Cuts a rewrite into what the original has in that place and what is new. */
export function markChanges(original: string, text: string): { text: string; isNew: boolean }[] {
  const plain = (token: string) => token.trim().toLowerCase();
  const changes = diffArrays(tokensOf(original), tokensOf(text), {
    comparator: (a, b) => plain(a) === plain(b),
  });
  return changes
    .filter(({ removed }) => !removed)
    .flatMap(({ value, added }) => {
      const [whole, words] = [value.join(""), value.join("").trimStart()];
      const space = whole.slice(0, whole.length - words.length);
      return [
        { text: space, isNew: false },
        { text: words, isNew: added },
      ];
    });
}
