import type { Detection } from "../server/api";

export interface Stretch {
  text: string;
  /** The sentence's score. Absent between sentences, and on text that was not read. */
  score?: number;
  flagged?: boolean;
}

/** Cuts a text at its sentences. The stretches join back into the text. */
export function shadeSentences(text: string, { sentences, passages }: Detection): Stretch[] {
  const characters = [...text];
  const stretches: Stretch[] = [];
  let done = 0;
  const take = (end: number, shading?: Omit<Stretch, "text">) => {
    if (end <= done) return;
    stretches.push({ text: characters.slice(done, end).join(""), ...shading });
    done = end;
  };
  for (const { start, end, score } of sentences ?? passages) {
    take(start);
    take(end, { score, flagged: passages.some((run) => start < run.end && run.start < end) });
  }
  take(characters.length);
  return stretches;
}
