import { useState } from "preact/hooks";
import type { Selected } from "../toolbar/selection";
import { copy } from "../writing/copy";
import { useReplacement } from "./replace";

interface ActionsProps {
  /** Absent until there is a result. */
  text?: string;
  selection?: Selected;
}

/** Stays mounted between results, so that Undo outlasts Again. */
export function Actions({ text, selection }: ActionsProps) {
  const [told, setTold] = useState<ActionsProps & { message: string; isError: boolean }>();
  const tell = (message: string, isError = false) => setTold({ text, selection, message, isError });
  const box = useReplacement(selection, tell);
  const note = told?.text === text && told?.selection === selection ? told : undefined;

  if (text === undefined && !box?.undo) return null;
  return (
    <div class="actions">
      <div class="row">
        {box && text !== undefined && (
          <button type="button" class="primary" onClick={() => box.replace(text)}>
            Replace in text box
          </button>
        )}
        {box && (
          <button type="button" aria-disabled={!box.undo} onClick={box.undo}>
            Undo
          </button>
        )}
        {text !== undefined && (
          <button type="button" onClick={() => copy(text, tell)}>
            Copy
          </button>
        )}
      </div>
      <p role="status" class={note?.isError ? "error" : undefined}>
        {note?.message}
      </p>
    </div>
  );
}
