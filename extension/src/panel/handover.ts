/** Passes a selection to a window's panel, which may still be opening. It is held in memory. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";

const slotOf = (windowId?: number) => `session:selection-${windowId}` as const;

export async function handOver(windowId: number | undefined, text: string): Promise<void> {
  await storage.setItem(slotOf(windowId ?? (await browser.windows.getLastFocused()).id), text);
}

/** For as long as the panel is open. */
export async function receiveSelections(receive: (text: string) => void): Promise<void> {
  const slot = slotOf((await browser.windows.getCurrent()).id);
  const take = (text: string | null) => {
    if (text === null) return;
    receive(text);
    void storage.removeItem(slot);
  };
  storage.watch<string>(slot, take);
  take(await storage.getItem<string>(slot));
}
