import { useEffect, useRef, useState } from "preact/hooks";
import { type Detection, isFlagged } from "../server/api";
import { attempt, explainProblem, type Problem } from "../server/problem";
import { scoreTexts } from "../server/scoring";
import { evidenceFor } from "../verdict/evidence";
import { Phrases } from "../verdict/explanation";
import { shadeSentences } from "../verdict/shading";
import { CAUTION, summarise, VERDICTS } from "../verdict/wording";
import { TextBox } from "./text-box";

interface Checked {
  text: string;
  detection: Detection;
}

function Result({ text, detection }: Checked) {
  const characters = [...text];
  const { phrases } = evidenceFor(detection, ({ start, end }) =>
    characters.slice(start, end).join(""),
  );
  const flagged = isFlagged(detection);
  if (detection.verdict === "not_scored") return null;
  return (
    <>
      <p class="shaded">
        {shadeSentences(text, detection).map(({ text, score, flagged }, index) => {
          const Tag = flagged ? "mark" : "span";
          return score === undefined ? (
            text
          ) : (
            <Tag key={index} style={{ "--score": score.toFixed(2) }}>
              {text}
            </Tag>
          );
        })}
      </p>
      <p class="quiet">
        Stronger shading is a higher score.{" "}
        {flagged ? "Flagged sentences are underlined." : "No sentence is flagged."}
      </p>
      <Phrases phrases={phrases} />
      <p class="quiet">{flagged ? CAUTION : "Short or edited AI text often goes unnoticed."}</p>
    </>
  );
}

/** `selection` is a new object for each right-click, so the same text can be checked twice. */
export function TextTab({ selection }: { selection?: { text: string } }) {
  const [draft, setDraft] = useState("");
  const [state, setState] = useState<"checking" | Checked | Problem>();
  const latest = useRef(0);

  async function check(text: string) {
    const turn = ++latest.current;
    setState("checking");
    const { value, problem } = await attempt(() => scoreTexts([text], true));
    if (turn !== latest.current) return;
    setState(value?.[0] ? { text, detection: value[0].detection } : problem);
  }

  useEffect(() => {
    if (!selection) return;
    setDraft(selection.text);
    void check(selection.text);
  }, [selection]);

  const checked = typeof state === "object" && "detection" in state ? state : undefined;
  const problem = typeof state === "object" && "kind" in state ? state : undefined;
  return (
    <>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void check(draft);
        }}
      >
        <TextBox
          label="Text to check"
          placeholder="Paste a few sentences or more"
          rows={checked ? 4 : 10}
          value={draft}
          onChange={setDraft}
        />
        <div class="row">
          <button type="submit" class="primary">
            Check
          </button>
        </div>
      </form>
      <div class="summary" role="status">
        {state === "checking" && <p class="quiet">Checking…</p>}
        {problem && <p class="error">Not checked. {explainProblem(problem).title}.</p>}
        {checked && <h2>{VERDICTS[checked.detection.verdict]}</h2>}
        {checked && <p>{summarise(checked.detection)}</p>}
      </div>
      {checked && <Result {...checked} />}
    </>
  );
}
