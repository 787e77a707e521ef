/**
 * Results by fingerprint, with no text. Session storage is held in memory, is closed to pages'
 * scripts, and outlives the service worker, which Chrome stops after 30 s.
 */

import { browser } from "wxt/browser";
import type { Detection } from "./api";

/** About 2 MB. A full cache starts again, which costs the server a few seconds' work. */
const CAPACITY = 4_000;
const PREFIX = "result:";

export async function recall(keys: string[]): Promise<(Detection | undefined)[]> {
  const stored = await browser.storage.session.get(keys.map((key) => PREFIX + key));
  return keys.map((key) => stored[PREFIX + key] as Detection | undefined);
}

export async function remember(results: [key: string, Detection][]): Promise<void> {
  const { session } = browser.storage;
  const { cached = 0 } = await session.get<{ cached?: number }>("cached");
  const entries = Object.fromEntries(results.map(([key, result]) => [PREFIX + key, result]));
  if (cached + results.length > CAPACITY) return forgetResults();
  // Long explanations can reach the browser's quota before the count is reached.
  await session.set({ ...entries, cached: cached + results.length }).catch(forgetResults);
}

async function forgetResults(): Promise<void> {
  const keys = Object.keys(await browser.storage.session.get(null));
  await browser.storage.session.remove(["cached", ...keys.filter((key) => key.startsWith(PREFIX))]);
}
