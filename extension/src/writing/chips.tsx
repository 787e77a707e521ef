import { useRef } from "preact/hooks";
import "./chips.css";

export interface Phrases {
  phrases: string[];
  /** Still in the field. */
  typed: string;
}

export const NO_CHIPS: Phrases = { phrases: [], typed: "" };

/** What was typed counts even if Enter was not pressed. */
export function withTyped({ phrases, typed }: Phrases): Phrases {
  const all = new Set([...phrases, typed.trim().toWellFormed()]);
  return { phrases: [...all].filter(Boolean), typed: "" };
}

export function toggled({ phrases, typed }: Phrases, phrase: string): Phrases {
  const others = phrases.filter((other) => other !== phrase);
  return { phrases: others.length < phrases.length ? others : [...phrases, phrase], typed };
}

interface ChipsProps {
  label: string;
  /** The verb for taking a phrase off. */
  undo: string;
  chips: Phrases;
  onChange(chips: Phrases): void;
}

/** Chosen phrases, and a field for one more. */
export function Chips({ label, undo, chips, onChange }: ChipsProps) {
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="row words">
      <input
        ref={field}
        type="text"
        class="grow"
        aria-label={label}
        placeholder={label}
        value={chips.typed}
        onInput={(event) => onChange({ ...chips, typed: event.currentTarget.value })}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          onChange(withTyped(chips));
        }}
      />
      {chips.phrases.map((phrase) => (
        <button
          type="button"
          class="chip"
          key={phrase}
          aria-label={`${undo} ${phrase}`}
          onClick={() => {
            onChange(toggled(chips, phrase));
            field.current?.focus();
          }}
        >
          {phrase} ×
        </button>
      ))}
    </div>
  );
}
