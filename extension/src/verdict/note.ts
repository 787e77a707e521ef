/** A flag as a short Markdown note, for a moderator's log or a colleague. */

import type { Scored } from "../server/scoring";
import { codeSpan } from "./code-span";
import type { Evidence } from "./evidence";
import { CAUTION, summarise, VERDICTS } from "./wording";

export function moderatorNote(scored: Scored, evidence: Evidence, url: string): string {
  const { detection, model, sensitivity } = scored;
  return [
    `**${VERDICTS[detection.verdict]}:** <${url}>`,
    summarise(detection),
    evidence.sentences.map((sentence) => `- ${codeSpan(sentence)}`).join("\n"),
    evidence.phrases.length > 0 && `Phrases: ${evidence.phrases.map(codeSpan).join(", ")}`,
    `${CAUTION} (whowrote, model ${codeSpan(model)}, ${sensitivity})`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
