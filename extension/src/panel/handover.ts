/** Passes a selection to a window's panel, which may still be opening. It is held in memory. */

import { browser } from "wxt/browser";
import { storage } from "wxt/utils/storage";
import type { Selected } from "../toolbar/selection";

export interface Handover extends Selected {
  tab: "text" | "paraphrase";
}

const slotOf = (windowId?: number) => `session:selection-${windowId}` as const;

export async function handOver(windowId: number | undefined, handover: Handover): Promise<void> {
  await storage.setItem(slotOf(windowId ?? (await browser.windows.getLastFocused()).id), handover);
}

/** For as long as the panel is open. */
export async function receiveSelections(receive: (handover: Handover) => void): Promise<void> {
  const slot = slotOf((await browser.windows.getCurrent()).id);
  const take = (handover: Handover | null) => {
    if (handover === null) return;
    receive(handover);
    void storage.removeItem(slot);
  };
  storage.watch<Handover>(slot, take);
  take(await storage.getItem<Handover>(slot));
}
