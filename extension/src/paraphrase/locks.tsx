import { useRef } from "preact/hooks";

/** The words that every rewrite must keep, and a field for one more. */
export function Locks({ keep, onChange }: { keep: string[]; onChange(keep: string[]): void }) {
  const field = useRef<HTMLInputElement>(null);

  function add(input: HTMLInputElement) {
    const phrase = input.value.trim().toWellFormed();
    input.value = "";
    if (phrase && !keep.includes(phrase)) onChange([...keep, phrase]);
  }

  return (
    <div class="row words">
      <input
        ref={field}
        type="text"
        class="grow"
        aria-label="Lock a word or phrase"
        placeholder="Lock a word or phrase"
        onBlur={({ currentTarget }) => add(currentTarget)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          add(event.currentTarget);
        }}
      />
      {keep.map((phrase) => (
        <button
          type="button"
          class="locked"
          key={phrase}
          aria-label={`Unlock ${phrase}`}
          onClick={() => {
            onChange(keep.filter((other) => other !== phrase));
            field.current?.focus();
          }}
        >
          {phrase} ×
        </button>
      ))}
    </div>
  );
}
