import { useRef } from "preact/hooks";

export interface Locked {
  phrases: string[];
  /** Still in the field. */
  typed: string;
}

export const NO_LOCKS: Locked = { phrases: [], typed: "" };

/** What was typed counts even if Enter was not pressed. */
export function withTyped({ phrases, typed }: Locked): Locked {
  const all = new Set([...phrases, typed.trim().toWellFormed()]);
  return { phrases: [...all].filter(Boolean), typed: "" };
}

export function toggled({ phrases, typed }: Locked, phrase: string): Locked {
  const others = phrases.filter((other) => other !== phrase);
  return { phrases: others.length < phrases.length ? others : [...phrases, phrase], typed };
}

/** The words that every rewrite must keep, and a field for one more. */
export function Locks({ locked, onChange }: { locked: Locked; onChange(locked: Locked): void }) {
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="row words">
      <input
        ref={field}
        type="text"
        class="grow"
        aria-label="Lock a word or phrase"
        placeholder="Lock a word or phrase"
        value={locked.typed}
        onInput={(event) => onChange({ ...locked, typed: event.currentTarget.value })}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          onChange(withTyped(locked));
        }}
      />
      {locked.phrases.map((phrase) => (
        <button
          type="button"
          class="locked"
          key={phrase}
          aria-label={`Unlock ${phrase}`}
          onClick={() => {
            onChange(toggled(locked, phrase));
            field.current?.focus();
          }}
        >
          {phrase} ×
        </button>
      ))}
    </div>
  );
}
