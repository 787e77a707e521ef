/** Results in plain words. Nothing here calls a text human, or a score proof. */

import type { Detection, Verdict } from "../server/api";

export const VERDICTS: Record<Verdict, string> = {
  likely_ai: "Likely AI-written",
  partly_ai: "Parts are likely AI-written",
  unclear: "Unclear",
  no_signs: "No signs of AI",
  not_scored: "Not scored",
};

export const CAUTION =
  "This is an estimate, not proof. People do write this way, and translation or grammar tools can raise the score.";

const REASONS: Record<NonNullable<Detection["reason"]>, string> = {
  too_short: "There is too little text to judge.",
  not_prose: "It is mostly code, quotes, links or tables.",
  not_english: "Only English can be checked.",
  too_long: "It is longer than the server accepts. Try a part of it.",
};

/** Rarer than this is more than a calibration set can show. */
const RAREST = 2_000;

export function oneIn(rate: number): string {
  return `1 in ${Number((1 / rate).toPrecision(2)).toLocaleString("en")}`;
}

function rarity(rate: number): string {
  const posts = "posts of this length that people write";
  if (rate < 1 / RAREST) return `Fewer than ${oneIn(1 / RAREST)} ${posts} score this high.`;
  if (rate < 0.1) return `About ${oneIn(rate)} ${posts} scores this high.`;
  if (rate > 0.95) return `Nearly all ${posts} score at least this high.`;
  return `About ${Math.round(rate * 100)}% of ${posts} score at least this high.`;
}

/** One sentence under the verdict: how unusual the score is, or why there is none. */
export function summarise({ human_rate, reason }: Detection): string {
  if (human_rate !== null) return rarity(human_rate);
  // A newer server may give a reason that this build has no words for.
  return (reason && REASONS[reason]) ?? "The server could not judge this text.";
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function shorten(text: string, limit: number): string {
  const characters = [...text];
  if (characters.length <= limit) return text;
  const start = characters.slice(0, limit).join("");
  return `${start.replace(/\s+\S*$/, "")}…`;
}
