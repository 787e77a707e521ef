import { useState } from "preact/hooks";
import { TextBox } from "../panel/text-box";
import type { Premise } from "../server/api";
import { type Caller, fetchEvents } from "../server/client";
import type { Connection } from "../server/status";
import { Chips, NO_CHIPS, toggled, withTyped } from "../writing/chips";
import { copy } from "../writing/copy";
import { Destination } from "../writing/destination";
import { Holdup } from "../writing/holdup";
import { StartOrStop } from "../writing/start";
import { type Progress, useWriting } from "../writing/use-writing";
import { Suggestions } from "./suggestions";
import "./tab.css";

interface Told {
  title: string;
  text: string;
  unused: string[];
}

const VERDICTS: Record<Premise["verdict"], string> = {
  NTA: "NTA: not in the wrong",
  YTA: "YTA: in the wrong",
};
const LENGTHS = [100, 200, 300, 450];
const HEADLINES: Partial<Record<Progress["phase"], string>> = {
  writing: "Writing…",
  stopped: "Stopped",
  done: "Your story",
};

export function StoryTab({ connection, server }: { connection: Connection; server: string }) {
  const [title, setTitle] = useState("");
  const [verdict, setVerdict] = useState<Premise["verdict"]>("NTA");
  const [anchors, setAnchors] = useState(NO_CHIPS);
  const [maxWords, setMaxWords] = useState(300);
  const [told, setTold] = useState<Told>();
  const [copied, setCopied] = useState("");
  const writing = useWriting(connection);
  const headline = HEADLINES[writing.progress.phase];

  async function tell(caller: Caller, premise: Premise) {
    // Another try leaves the last story in place until the server has taken it on.
    const onAccepted = () => {
      caller.onAccepted();
      setCopied("");
      setTold({ title: premise.title, text: "", unused: [] });
    };
    for await (const event of fetchEvents({ ...caller, onAccepted }, "/v1/story", premise)) {
      setTold((now) => {
        if (event.name === "text") return now && { ...now, text: now.text + event.data.text };
        return now && { ...now, unused: event.data.unused_anchors };
      });
    }
  }

  function submit(event: Event) {
    event.preventDefault();
    const all = withTyped(anchors);
    setAnchors(all);
    const premise = { title: title.toWellFormed(), verdict, anchors: all.phrases };
    writing.start((caller) => tell(caller, { ...premise, max_words: maxWords }));
  }

  return (
    <>
      <form class="stack" onSubmit={submit}>
        <TextBox
          label="Title"
          placeholder="A title, such as “AITA for skipping my sister’s wedding?”"
          rows={2}
          value={title}
          onChange={setTitle}
        />
        <div class="premise">
          <label for="story-verdict">The narrator is</label>
          <select
            id="story-verdict"
            value={verdict}
            onChange={({ currentTarget }) => setVerdict(currentTarget.value as typeof verdict)}
          >
            {Object.entries(VERDICTS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          <label for="story-length">Length</label>
          <select
            id="story-length"
            value={maxWords}
            onChange={({ currentTarget }) => setMaxWords(Number(currentTarget.value))}
          >
            {LENGTHS.map((words) => (
              <option key={words} value={words}>
                Up to {words} words
              </option>
            ))}
          </select>
        </div>
        <Chips
          label="Add a phrase to work in"
          undo="Remove"
          chips={anchors}
          onChange={setAnchors}
        />
        <Suggestions
          title={title}
          chosen={anchors.phrases}
          onChoose={(anchor) => setAnchors(toggled(anchors, anchor))}
        />
        <Destination id="story-destination" server={server} info={connection.info} />
        <div class="row">
          <StartOrStop
            label="Write"
            isAgain={Boolean(told?.text) && told?.title === title}
            writing={writing}
            destination="story-destination"
          />
          {told?.text && !writing.isBusy && (
            <button type="button" onClick={() => copy(told.text, setCopied)}>
              Copy
            </button>
          )}
          <span class="quiet" aria-live="polite">
            {copied}
          </span>
        </div>
      </form>
      <div role="status">
        <Holdup progress={writing.progress} connection={connection} />
        {headline && <h2>{headline}</h2>}
        {told && told.unused.length > 0 && <p>Not worked in: {told.unused.join(", ")}.</p>}
      </div>
      {told?.text && (
        <section class="stack" aria-label="Story">
          <p class="quiet">AI-written fiction. Say so if you share it.</p>
          <p class="story">{told.text}</p>
        </section>
      )}
    </>
  );
}
