/** One request for writing at a time: agreed to, retried while the server asks, and stoppable. */

import { useRef, useState } from "preact/hooks";
import type { Info } from "../server/api";
import type { Caller } from "../server/client";
import { attempt, type Problem, ServerError } from "../server/problem";
import type { Connection } from "../server/status";
import { loadSettings } from "../settings/settings";

export type Progress =
  | { phase: "idle" | "asking" | "writing" | "stopped" | "done" }
  | { phase: "waiting" | "failed"; problem: Problem };

/** Called again from the start after each wait. */
type Work = (caller: Caller) => Promise<void>;

export interface Writing {
  progress: Progress;
  isBusy: boolean;
  /** For a button under the line that says where text goes: pressing it agrees to that line. */
  start(work: Work): void;
  /** For a request from elsewhere, which stops at `asking` if a new host would get the text. */
  offer(work: Work): void;
  stop(): void;
  reset(): void;
}

const SHORTEST_WAIT_MS = 1_000;

export function useWriting(connection: Connection): Writing {
  const [progress, setProgress] = useState<Progress>({ phase: "idle" });
  const running = useRef<AbortController>(undefined);
  const agreedHost = useRef<string | null>(undefined);

  function end(phase: "stopped" | "idle") {
    running.current?.abort();
    setProgress({ phase });
  }

  async function once(work: Work, signal: AbortSignal): Promise<Progress> {
    const target = await loadSettings();
    // Asked every time, since the server may have been restarted with another writer.
    const { value: info, problem } = await connection.check();
    if (problem) throw new ServerError(problem);
    const { writer } = info as Partial<Info>;
    if (!writer) throw new ServerError({ kind: "no_writer", server: target.server });
    if (writer.host && writer.host !== agreedHost.current) return { phase: "asking" };
    await work({ target, signal, onAccepted: () => setProgress({ phase: "writing" }) });
    return { phase: "done" };
  }

  async function offer(work: Work) {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setProgress({ phase: "writing" });
    while (!signal.aborted) {
      const { value, problem } = await attempt(() => once(work, signal));
      if (signal.aborted) return;
      if (!problem) return setProgress(value);
      if (!problem.retryAt) return setProgress({ phase: "failed", problem });
      setProgress({ phase: "waiting", problem });
      const wait = Math.max(problem.retryAt - Date.now(), SHORTEST_WAIT_MS);
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  return {
    progress,
    isBusy: progress.phase === "writing" || progress.phase === "waiting",
    start(work) {
      agreedHost.current = connection.info?.writer?.host;
      void offer(work);
    },
    offer,
    stop: () => end("stopped"),
    reset: () => end("idle"),
  };
}
