/** The user's choices, over the defaults and under an administrator's policy. */

import { browser } from "wxt/browser";
import type { Sensitivity } from "../server/api";
import type { Site } from "../sites/hosts";

export type Display = "highlight" | "dim" | "fold";

export interface Settings extends Record<Site, boolean> {
  server: string;
  key: string;
  sensitivity: Sensitivity;
  flagged: Display;
  /** Origins of the Discourse forums that are switched on. */
  forums: string[];
}

export const DEFAULTS: Settings = {
  server: "http://127.0.0.1:8765",
  key: "",
  sensitivity: "balanced",
  flagged: "highlight",
  reddit: true,
  stackexchange: true,
  hackernews: true,
  forums: [],
};

const NAMES = Object.keys(DEFAULTS) as (keyof Settings)[];

/** Stored beside the settings, so that a later release knows what it is reading. */
const FORMAT = 1;

export async function loadPolicy(): Promise<Partial<Settings>> {
  // Firefox rejects when no policy is installed.
  return browser.storage.managed.get<Partial<Settings>>(NAMES).catch(() => ({}));
}

export async function loadSettings(): Promise<Settings> {
  const [chosen, policy] = await Promise.all([
    browser.storage.local.get<Partial<Settings>>(NAMES),
    loadPolicy(),
  ]);
  return { ...DEFAULTS, ...chosen, ...policy };
}

export function saveSettings(change: Partial<Settings>): Promise<void> {
  return browser.storage.local.set({ ...change, format: FORMAT });
}

/** Returns the function that stops listening. */
export function onSettingsChange(listener: () => void): () => void {
  const onChanged = (changes: object, area: string) => {
    if (area !== "session" && NAMES.some((name) => name in changes)) listener();
  };
  browser.storage.onChanged.addListener(onChanged);
  return () => browser.storage.onChanged.removeListener(onChanged);
}
