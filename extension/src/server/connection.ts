/** How the server last answered. The icon, every screen and every tab share this one record. */

import { storage } from "wxt/utils/storage";
import { loadSettings } from "../settings/settings";
import type { Info } from "./api";
import { fetchInfo, type Target } from "./client";
import { attempt, type Outcome, type Problem, ServerError } from "./problem";

/** After this long without an answer the icon says so, while the request goes on. */
const SLOW_AFTER_MS = 5_000;
/** A new model on the server reaches cached results within this time. */
const INFO_LIFETIME_MS = 60_000;

export const lastProblem = storage.defineItem<Problem>("session:problem");

let known: { target: string; until: number; info: Promise<Info> } | undefined;

/** Runs a request, unless the server has asked for a pause, and records how it went. */
export async function tracked<T>({ server }: Target, request: () => Promise<T>): Promise<T> {
  const before = await lastProblem.getValue();
  if (before?.server === server && (before.retryAt ?? 0) > Date.now()) {
    throw new ServerError(before);
  }
  const slow = setTimeout(() => lastProblem.setValue({ kind: "slow", server }), SLOW_AFTER_MS);
  const { value, problem } = await attempt(request).finally(() => clearTimeout(slow));
  // A late answer from a server that the user has since left says nothing about the new one.
  if ((await loadSettings()).server === server) await lastProblem.setValue(problem ?? null);
  if (problem) throw new ServerError(problem);
  return value;
}

export function serverInfo(target: Target): Promise<Info> {
  const identity = `${target.server} ${target.key}`;
  if (known?.target !== identity || known.until < Date.now()) {
    const info = tracked(target, () => fetchInfo(target));
    known = { target: identity, until: Date.now() + INFO_LIFETIME_MS, info };
    info.catch(forgetInfo);
  }
  return known.info;
}

export function forgetInfo(): void {
  known = undefined;
}

export async function checkConnection(): Promise<Outcome<Info>> {
  forgetInfo();
  const settings = await loadSettings();
  return attempt(() => serverInfo(settings));
}
