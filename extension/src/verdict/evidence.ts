import type { Detection, Passage } from "../server/api";
import { shorten } from "./wording";

/** The words behind a flag, as the reader sees them. */
export interface Evidence {
  sentences: string[];
  phrases: string[];
}

const SENTENCES = 2;
const PHRASES = 4;

/** The strongest sentences within the flagged passages, in reading order, and their phrases. */
export function evidenceFor(detection: Detection, quote: (span: Passage) => string): Evidence {
  const isFlagged = (span: Passage) =>
    detection.passages.some(({ start, end }) => span.start < end && start < span.end);
  const sentences = (detection.sentences ?? detection.passages)
    .filter(isFlagged)
    .sort((a, b) => b.score - a.score)
    .slice(0, SENTENCES)
    .sort((a, b) => a.start - b.start)
    .map((sentence) => shorten(quote(sentence), 200));
  const phrases = new Set(
    (detection.phrases ?? [])
      .filter(isFlagged)
      .map((phrase) => quote(phrase).replace(/[,.;:]$/, "")),
  );
  return { sentences, phrases: [...phrases].filter(Boolean).slice(0, PHRASES) };
}
