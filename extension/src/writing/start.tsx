import type { Writing } from "./use-writing";

interface StartProps {
  label: string;
  isAgain: boolean;
  writing: Writing;
  /** The id of the line that says where text goes. */
  destination: string;
}

/** Submits its form, or stops the writing. It is one button throughout, so it keeps the focus. */
export function StartOrStop({ label, isAgain, writing, destination }: StartProps) {
  const { isBusy } = writing;
  return (
    <button
      type="button"
      class={isBusy || isAgain ? undefined : "primary"}
      aria-describedby={isBusy ? undefined : destination}
      onClick={({ currentTarget }) =>
        isBusy ? writing.stop() : currentTarget.form?.requestSubmit()
      }
    >
      {isBusy ? "Stop" : isAgain ? "Again" : label}
    </button>
  );
}
