import type { Evidence } from "./evidence";

export function Phrases({ phrases }: Pick<Evidence, "phrases">) {
  if (phrases.length === 0) return null;
  return (
    <section>
      <h3>Phrases that raised the score</h3>
      <ul class="phrases">
        {phrases.map((phrase) => (
          <li key={phrase}>{phrase}</li>
        ))}
      </ul>
    </section>
  );
}

export function Sentences({ sentences }: Pick<Evidence, "sentences">) {
  return (
    <section>
      <h3>Sentences that scored highest</h3>
      {sentences.map((sentence) => (
        <blockquote key={sentence}>{sentence}</blockquote>
      ))}
    </section>
  );
}
