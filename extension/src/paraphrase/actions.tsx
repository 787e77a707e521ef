import { useEffect, useState } from "preact/hooks";
import type { Selected } from "../toolbar/selection";
import { useReplacement } from "./replace";

interface ActionsProps {
  /** Absent until there is a result. */
  text?: string;
  selection?: Selected;
}

/** Stays mounted between results, so that Undo outlasts Again. */
export function Actions({ text, selection }: ActionsProps) {
  const [message, setMessage] = useState("");
  const box = useReplacement(selection, setMessage);
  useEffect(() => setMessage(""), [text, selection]);

  function copy(result: string) {
    navigator.clipboard.writeText(result).then(
      () => setMessage("Copied."),
      () => setMessage("The browser does not allow copying."),
    );
  }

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
          <button type="button" onClick={() => copy(text)}>
            Copy
          </button>
        )}
      </div>
      <p role="status">{message}</p>
    </div>
  );
}
