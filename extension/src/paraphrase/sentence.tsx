import { useMemo, useRef } from "preact/hooks";
import { type Line, markChanges, wordsOf } from "./rewrite";

export interface SentenceProps {
  line: Line;
  isOpen: boolean;
  keep: string[];
  onToggle(): void;
  onPick(text: string): void;
  onLock(word: string): void;
  /** Absent while something else is being written. */
  onMore?(): void;
}

function Changes({ original, text }: { original: string; text: string }) {
  const stretches = useMemo(() => markChanges(original, text), [original, text]);
  return (
    <>{stretches.map(({ text, isNew }, index) => (isNew ? <ins key={index}>{text}</ins> : text))}</>
  );
}

function Alternatives({ line, keep, onPick, onLock, onMore }: SentenceProps) {
  const { original, candidates, why } = line;
  const choices = [
    ...candidates.map(({ text, structure, retention }) => ({
      text,
      note: `${structure} · keeps ${Math.round(retention * 100)}% of the meaning`,
    })),
    { text: original, note: "Original" },
  ];
  return (
    <>
      {why ? (
        <p>{why}</p>
      ) : (
        <div role="radiogroup" aria-label="Wording" class="wordings">
          {choices.map(({ text, note }) => (
            <label key={text}>
              <input
                type="radio"
                name="wording"
                checked={text === line.text}
                onChange={() => onPick(text)}
              />
              <span>
                <Changes original={original} text={text} /> <span class="quiet">{note}</span>
              </span>
            </label>
          ))}
        </div>
      )}
      {line.canRetry && (
        <>
          <details>
            <summary>Lock a word</summary>
            <div class="row words">
              {[...new Set(wordsOf(original))].map((word) => (
                <button
                  type="button"
                  key={word}
                  aria-pressed={keep.includes(word)}
                  onClick={() => onLock(word)}
                >
                  {word}
                </button>
              ))}
            </div>
          </details>
          {/* Not `disabled`, which would drop the focus as soon as it is pressed. */}
          <button type="button" aria-disabled={!onMore} onClick={onMore}>
            More for this sentence
          </button>
        </>
      )}
    </>
  );
}

export function SentenceView(props: SentenceProps) {
  const { line, isOpen, onToggle } = props;
  const opener = useRef<HTMLSpanElement>(null);

  function onKeyDown(event: KeyboardEvent) {
    const opens = event.target === opener.current && (event.key === "Enter" || event.key === " ");
    if (!opens && !(isOpen && event.key === "Escape")) return;
    event.preventDefault();
    opener.current?.focus();
    onToggle();
  }

  return (
    <>
      {line.before}
      {/* biome-ignore lint/a11y/useSemanticElements: A button cannot wrap along with its paragraph. */}
      <span
        ref={opener}
        class={line.why ? "sentence left" : "sentence"}
        role="button"
        tabIndex={0}
        title={line.why}
        aria-expanded={isOpen}
        onClick={onToggle}
        onKeyDown={onKeyDown}
      >
        <Changes original={line.original} text={line.text} />
      </span>
      {isOpen && (
        <section class="alternatives" aria-label="Alternatives" onKeyDown={onKeyDown}>
          <Alternatives {...props} />
        </section>
      )}
    </>
  );
}
