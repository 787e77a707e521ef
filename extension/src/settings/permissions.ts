/** Access to hosts beyond the built-in ones: asked for when added, given back when dropped. */

import { browser } from "wxt/browser";
import { hostPattern, parseAddress } from "../server/address";
import { loadSettings } from "./settings";

export function patternsOf(addresses: string[]): string[] {
  return addresses.flatMap((address) => parseAddress(address) ?? []).map(hostPattern);
}

/** Call this before any `await`: the browser asks the user only during a gesture. */
export function requestHost(address: string): Promise<boolean> {
  return browser.permissions.request({ origins: patternsOf([address]) }).catch(() => false);
}

export async function isAllowed(address: string): Promise<boolean> {
  const origins = patternsOf([address]);
  return origins.length > 0 && browser.permissions.contains({ origins });
}

export async function releaseHostIfUnused(address: string): Promise<void> {
  const { server, forums } = await loadSettings();
  const builtIn: string[] = browser.runtime.getManifest().host_permissions ?? [];
  const inUse = [...builtIn, ...patternsOf([server, ...forums])];
  const origins = patternsOf([address]).filter((pattern) => !inUse.includes(pattern));
  if (origins.length > 0) await browser.permissions.remove({ origins });
}
