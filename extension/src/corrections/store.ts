/** Flags that the user marked as wrong. These are the only posts that are ever stored. */

import { browser } from "wxt/browser";
import type { Verdict } from "../server/api";
import { fingerprint } from "../server/fingerprint";

export interface Correction {
  text: string;
  url: string;
  verdict: Verdict;
  score: number | null;
  model: string;
}

export interface SavedCorrection extends Correction {
  /** An ISO time. */
  saved: string;
}

/** Kept under the text's fingerprint. One without a post still hides the flag. */
interface Entry {
  format: 1;
  post?: SavedCorrection;
}

const PREFIX = "correction:";
const keyOf = async (text: string) => PREFIX + (await fingerprint(text));

export async function saveCorrection(correction: Correction): Promise<void> {
  const entry: Entry = { format: 1, post: { ...correction, saved: new Date().toISOString() } };
  await browser.storage.local.set({ [await keyOf(correction.text)]: entry });
}

export async function isDismissed(text: string): Promise<boolean> {
  const key = await keyOf(text);
  return key in (await browser.storage.local.get(key));
}

export async function restoreFlag(text: string): Promise<void> {
  await browser.storage.local.remove(await keyOf(text));
}

async function entries(): Promise<[string, Entry][]> {
  const stored = await browser.storage.local.get<Record<string, Entry>>(null);
  return Object.entries(stored).filter(([key]) => key.startsWith(PREFIX));
}

/** Newest first. */
export async function listCorrections(): Promise<SavedCorrection[]> {
  return (await entries())
    .flatMap(([, { post }]) => post ?? [])
    .sort((a, b) => b.saved.localeCompare(a.saved));
}

/** Deletes the posts. Their flags stay hidden. */
export async function clearCorrections(): Promise<void> {
  const emptied = (await entries()).map(([key]): [string, Entry] => [key, { format: 1 }]);
  await browser.storage.local.set(Object.fromEntries(emptied));
}

/** Rows that `whowrote-train` reads. */
export function asJsonLines(corrections: SavedCorrection[]): string {
  return corrections
    .map(({ text, url, ...flag }) => {
      const row = { text, label: "human", source: "corrections", domain: "forum", group: url };
      return `${JSON.stringify({ ...row, url, flag })}\n`;
    })
    .join("");
}
