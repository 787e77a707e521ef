import { browser } from "wxt/browser";

type Firefox = { sidebarAction: { open(): Promise<void> } };

/** Call this before any `await`: browsers open a panel only during the user's gesture. */
export function openPanel(windowId: number): Promise<void> {
  return import.meta.env.FIREFOX
    ? (browser as unknown as Firefox).sidebarAction.open()
    : browser.sidePanel.open({ windowId });
}
