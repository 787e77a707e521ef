/** Discourse forums, which are read only once the user switches them on. */

import { browser } from "wxt/browser";
import { parseAddress } from "../server/address";
import { siteOf } from "../sites/hosts";
import { FORUM_SCRIPT, PAGE_STYLES } from "../toolbar/inject";
import { isAllowed, patternsOf, releaseHostIfUnused, requestHost } from "./permissions";
import { loadSettings, type Settings, saveSettings } from "./settings";

/** Must be called during a gesture. False if the user refuses the browser's question. */
export async function addForum({ forums }: Settings, origin: string): Promise<boolean> {
  const permission = requestHost(origin);
  // That question can close the popup, so the choice is saved before the answer.
  await saveSettings({ forums: [...new Set([...forums, origin])] });
  if (await permission) return true;
  await saveSettings({ forums });
  return false;
}

export async function removeForum({ forums }: Settings, origin: string): Promise<void> {
  await saveSettings({ forums: forums.filter((forum) => forum !== origin) });
  await releaseHostIfUnused(origin);
}

export async function allowedForums({ forums }: Settings): Promise<string[]> {
  const allowed = await Promise.all(forums.map(isAllowed));
  return forums.filter((_, index) => allowed[index]);
}

export async function isSwitchedOn(settings: Settings, address: string): Promise<boolean> {
  const { hostname, origin } = new URL(address);
  const site = siteOf(hostname);
  if (site) return settings[site];
  return (await allowedForums(settings)).some((forum) => parseAddress(forum) === origin);
}

/** Makes the page script run on exactly the forums that are both chosen and allowed. */
export async function registerForums(): Promise<void> {
  await navigator.locks.request("forums", async () => {
    const matches = patternsOf(await allowedForums(await loadSettings()));
    await browser.scripting.unregisterContentScripts();
    if (matches.length === 0) return;
    await browser.scripting.registerContentScripts([
      { id: "forums", matches, js: [FORUM_SCRIPT], css: [PAGE_STYLES], runAt: "document_end" },
    ]);
  });
}
