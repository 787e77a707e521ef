import { explainProblem } from "../server/problem";
import { type Connection, ProblemStatus } from "../server/status";
import type { Progress } from "./use-writing";

/** Why nothing is being written. */
export function Holdup({ progress, connection }: { progress: Progress; connection: Connection }) {
  if (progress.phase === "asking") {
    return (
      <p>
        Nothing has been sent yet. Go on only if this text may go to {connection.info?.writer?.host}
        .
      </p>
    );
  }
  if (!("problem" in progress)) return null;
  const { problem, phase } = progress;
  const { title } = explainProblem(problem);
  if (phase === "waiting") {
    const time = new Date(problem.retryAt ?? 0).toLocaleTimeString();
    return (
      <div class="status waiting">
        <strong>{title}</strong>
        {problem.detail && <p>{problem.detail}</p>}
        <p class="quiet">
          {problem.kind === "preparing" ? "Writing starts by itself." : `Trying again at ${time}.`}
        </p>
      </div>
    );
  }
  // The top of the panel already says what to do about the connection.
  if (connection.problem?.kind === problem.kind) return <p class="error">{title}.</p>;
  return <ProblemStatus problem={problem} />;
}
