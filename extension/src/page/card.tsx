import { useEffect, useState } from "preact/hooks";
import { askBackground } from "../messages";
import { explainProblem } from "../server/problem";
import type { Scored } from "../server/scoring";
import { evidenceFor } from "../verdict/evidence";
import { Phrases, Sentences } from "../verdict/explanation";
import { moderatorNote } from "../verdict/note";
import { CAUTION, summarise, VERDICTS } from "../verdict/wording";
import type { Prose } from "./prose";

export interface CardProps {
  scored: Scored;
  prose(): Prose;
  link(): string;
  onDismissed(): void;
  onClose(): void;
}

export function Card({ scored, prose, link, onDismissed, onClose }: CardProps) {
  const [explained, setExplained] = useState<Scored>();
  const [status, setStatus] = useState("Looking for the sentences behind it…");
  const { text } = prose();
  const { detection, model } = scored;

  useEffect(() => {
    askBackground("score", { texts: [text], explain: true }).then(
      ({ value, problem }) => {
        setExplained(value?.[0]);
        setStatus(problem ? `No details for now. ${explainProblem(problem).title}.` : "");
      },
      () => setStatus("whowrote has been updated. Reload the page for details."),
    );
  }, [text]);

  const { sentences, phrases } = explained?.detection ?? {};
  const evidence = evidenceFor({ ...detection, sentences, phrases }, (span) => prose().quote(span));

  async function copy() {
    try {
      await navigator.clipboard.writeText(moderatorNote(scored, evidence, link()));
      setStatus("Copied as Markdown.");
    } catch {
      setStatus("The browser does not allow copying on this page.");
    }
  }

  async function dismiss(event: MouseEvent) {
    // The page's own scripts can reach this button, and must not fill the user's list.
    if (!event.isTrusted) return;
    const { verdict, score } = detection;
    try {
      await askBackground("dismiss", { text, url: link(), verdict, score, model });
      onDismissed();
    } catch {
      setStatus("The post could not be saved. Clear the list in whowrote’s options.");
    }
  }

  return (
    <>
      <div class="title">
        <h2>{VERDICTS[detection.verdict]}</h2>
        <button type="button" class="close" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </div>
      <p>{summarise(detection)}</p>
      {explained && <Sentences {...evidence} />}
      <Phrases {...evidence} />
      <p class="quiet">{CAUTION}</p>
      <div class="row">
        <button type="button" onClick={copy}>
          Copy as note
        </button>
        <button type="button" onClick={dismiss}>
          This is wrong
        </button>
      </div>
      <p class="quiet" role="status">
        {status}
      </p>
    </>
  );
}
