import { useEffect, useState } from "preact/hooks";
import { submitOnControlEnter } from "../panel/submit";
import type { Connection } from "../server/status";
import type { Selected } from "../toolbar/selection";
import { count } from "../verdict/wording";
import { Destination } from "../writing/destination";
import { Holdup } from "../writing/holdup";
import { type Progress, useWriting } from "../writing/use-writing";
import { ResultVerdict } from "../writing/verdict";
import { Actions } from "./actions";
import { Locks } from "./locks";
import { type Line, linesOf } from "./rewrite";
import { SentenceView } from "./sentence";
import { useParaphrase } from "./use-paraphrase";
import "./tab.css";

interface TabProps {
  /** A new object for each right-click. */
  selection?: Selected;
  connection: Connection;
  server: string;
}

function describe({ phase }: Progress, lines: Line[]): string | undefined {
  const reworded = lines.filter(({ text, original }) => text !== original).length;
  const tally = `${reworded} of ${count(lines.length, "sentence")} reworded`;
  if (phase === "writing") return "Writing…";
  if (phase === "stopped") return lines.length > 0 ? `Stopped, with ${tally}` : "Stopped";
  if (phase === "done") return lines.length > 0 ? tally : "No sentences to reword";
  return undefined;
}

export function ParaphraseTab({ selection, connection, server }: TabProps) {
  const [draft, setDraft] = useState("");
  const [keep, setKeep] = useState<string[]>([]);
  const [open, setOpen] = useState<number>();
  /** The sentence that more were asked for, with how many it had. */
  const [asked, setAsked] = useState<{ index: number; had: number }>();
  const writing = useWriting(connection);
  const { rewrite, clear, pick, whole, more } = useParaphrase();
  const { progress, isBusy } = writing;

  function begin(text: string, locked: string[], run: typeof writing.start) {
    setOpen(undefined);
    setAsked(undefined);
    // Another try leaves the last result in place until the server has taken it on.
    if (text !== rewrite?.source) clear();
    if (text.trim()) run(whole(text, locked));
    else writing.reset();
  }

  useEffect(() => {
    if (!selection) return;
    setDraft(selection.text);
    setKeep([]);
    begin(selection.text, [], writing.offer);
  }, [selection]);

  const { lines = [], rest, text } = rewrite ? linesOf(rewrite, keep) : {};
  const headline = describe(progress, lines);
  const hasResult = lines.length > 0 && (!isBusy || asked !== undefined);
  const foundNothing =
    progress.phase === "done" &&
    asked &&
    rewrite?.sentences[asked.index]?.candidates.length === asked.had;
  const isAgain = lines.length > 0 && draft === rewrite?.source;

  return (
    <>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          begin(draft, keep, writing.start);
        }}
      >
        <textarea
          aria-label="Text to paraphrase"
          placeholder="Type or paste text, or select some in a page and right-click"
          rows={rewrite ? 3 : 8}
          required
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={submitOnControlEnter}
        />
        <Locks keep={keep} onChange={setKeep} />
        <Destination id="paraphrase-destination" server={server} info={connection.info} />
        <div class="row">
          {/* One button throughout, so that the focus stays on it. */}
          <button
            type="button"
            class={isBusy || isAgain ? undefined : "primary"}
            aria-describedby={isBusy ? undefined : "paraphrase-destination"}
            onClick={({ currentTarget }) =>
              isBusy ? writing.stop() : currentTarget.form?.requestSubmit()
            }
          >
            {isBusy ? "Stop" : isAgain ? "Again" : "Paraphrase"}
          </button>
        </div>
      </form>
      <div role="status">
        {selection?.isPassword && !draft && <p>Password fields are never read.</p>}
        <Holdup progress={progress} connection={connection} />
        {headline && <h2>{headline}</h2>}
        {foundNothing && <p>Nothing new for that sentence this time.</p>}
      </div>
      {rewrite && (isBusy || lines.length > 0) && (
        <section class="rewrite" aria-label="Paraphrase">
          {lines.map((line, index) => (
            <SentenceView
              key={index}
              line={line}
              keep={keep}
              isOpen={open === index}
              onToggle={() => setOpen(open === index ? undefined : index)}
              onPick={(wording) => pick(index, wording)}
              onLock={(word) =>
                setKeep(
                  keep.includes(word) ? keep.filter((other) => other !== word) : [...keep, word],
                )
              }
              onMore={
                isBusy
                  ? undefined
                  : () => {
                      setAsked({ index, had: rewrite.sentences[index]?.candidates.length ?? 0 });
                      writing.start(more(index, line.original, keep));
                    }
              }
            />
          ))}
          <span class={progress.phase === "done" || asked ? undefined : "unwritten"}>{rest}</span>
        </section>
      )}
      {lines.length > 0 && (
        <p class="quiet">
          Changed words are underlined. Choose a sentence to see its other wordings, or why it was
          left. A rewrite can shift the meaning, so read it before you use it.
        </p>
      )}
      <Actions text={hasResult ? text : undefined} selection={selection} />
      {hasResult && text && text !== rewrite?.source && <ResultVerdict text={text} />}
    </>
  );
}
