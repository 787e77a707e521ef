import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { onSettingsChange } from "../settings/settings";
import type { Info } from "./api";
import { checkConnection, lastProblem } from "./connection";
import { explainProblem, type Outcome, type Problem } from "./problem";

export interface Connection {
  /** With neither of these, the first check is under way. */
  info?: Info;
  problem?: Problem | null;
  check(): Promise<Outcome<Info>>;
}

/** Checks when a screen opens, when the user comes back to it, and when the settings change. */
export function useConnection(): Connection {
  const [info, setInfo] = useState<Info>();
  const [problem, setProblem] = useState<Problem | null>();

  async function check() {
    const outcome = await checkConnection();
    setInfo(outcome.value);
    setProblem(outcome.problem);
    return outcome;
  }

  useEffect(() => {
    void check();
    window.addEventListener("focus", check);
    onSettingsChange(check);
    lastProblem.watch(setProblem);
  }, []);
  // Another part of the extension found the server working again.
  useEffect(() => void (problem === null && !info && check()), [problem, info]);

  return { info, problem, check };
}

export function ProblemStatus(props: { problem: Problem; children?: ComponentChildren }) {
  const { title, advice, command } = explainProblem(props.problem);
  return (
    <div class="status trouble">
      <strong>{title}</strong>
      <p>{advice}</p>
      {command && <code>{command}</code>}
      {props.children}
    </div>
  );
}

export function ConnectionStatus({
  info,
  problem,
  check,
  server,
}: Connection & { server: string }) {
  return (
    <div role="status">
      {problem ? (
        <ProblemStatus problem={problem}>
          <button type="button" onClick={check}>
            Try again
          </button>
        </ProblemStatus>
      ) : (
        <div class={info ? "status good" : "status"}>
          <strong>{info ? "Connected" : "Connecting…"}</strong>
          <p class="quiet">{server}</p>
          {info && <p class="quiet">Model {info.model}</p>}
        </div>
      )}
    </div>
  );
}
