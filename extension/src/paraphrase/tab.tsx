import { useEffect, useState } from "preact/hooks";
import { TextBox } from "../panel/text-box";
import type { Connection } from "../server/status";
import type { Selected } from "../toolbar/selection";
import { count } from "../verdict/wording";
import { Chips, NO_CHIPS, toggled, withTyped } from "../writing/chips";
import { Destination } from "../writing/destination";
import { Holdup } from "../writing/holdup";
import { StartOrStop } from "../writing/start";
import { type Progress, useWriting } from "../writing/use-writing";
import { ResultVerdict } from "../writing/verdict";
import { Actions } from "./actions";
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
  const [locked, setLocked] = useState(NO_CHIPS);
  const [open, setOpen] = useState<number>();
  /** The sentence that more were asked for, with how many it had. */
  const [asked, setAsked] = useState<{ index: number; had: number }>();
  const writing = useWriting(connection);
  const { rewrite, clear, pick, whole, more } = useParaphrase();
  const { progress, isBusy } = writing;
  const keep = locked.phrases;

  function begin(text: string, locks: typeof locked, run: typeof writing.start) {
    setLocked(locks);
    setOpen(undefined);
    setAsked(undefined);
    // Another try leaves the last result in place until the server has taken it on.
    if (text !== rewrite?.source) clear();
    if (text.trim()) run(whole(text, locks.phrases));
    else writing.reset();
  }

  function askForMore(index: number, { original }: Line) {
    setAsked({ index, had: rewrite?.sentences[index]?.candidates.length ?? 0 });
    writing.start(more(index, original, keep));
  }

  useEffect(() => {
    if (!selection) return;
    setDraft(selection.text);
    begin(selection.text, NO_CHIPS, writing.offer);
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
          begin(draft, withTyped(locked), writing.start);
        }}
      >
        <TextBox
          label="Text to paraphrase"
          placeholder="Type or paste text, or select some in a page and right-click"
          rows={rewrite ? 4 : 8}
          value={draft}
          onChange={setDraft}
        />
        <Chips label="Lock a word or phrase" undo="Unlock" chips={locked} onChange={setLocked} />
        <Destination id="paraphrase-destination" server={server} info={connection.info} />
        <div class="row">
          <StartOrStop
            label="Paraphrase"
            isAgain={isAgain}
            writing={writing}
            destination="paraphrase-destination"
          />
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
              onLock={(word) => setLocked(toggled(locked, word))}
              onMore={isBusy ? undefined : () => askForMore(index, line)}
            />
          ))}
          <span class={progress.phase === "done" || asked ? undefined : "unwritten"}>{rest}</span>
        </section>
      )}
      {lines.length > 0 && (
        <p class="quiet">
          Changed words are underlined. Choose a sentence for other wordings, or to see why it was
          left. A rewrite can shift the meaning, so read it before you use it.
        </p>
      )}
      <Actions text={hasResult ? text : undefined} selection={selection} />
      {hasResult && text && text !== rewrite?.source && <ResultVerdict text={text} />}
    </>
  );
}
