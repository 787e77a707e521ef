/** The right-click menu and the keyboard shortcuts. */

import { type Browser, browser } from "wxt/browser";
import { askTab } from "../messages";
import { handOver } from "../panel/handover";
import { openPanel } from "../panel/open";
import { ARTICLE_SCRIPT, inject } from "./inject";
import { readSelection } from "./selection";

export async function createMenus(): Promise<void> {
  await browser.contextMenus.removeAll();
  browser.contextMenus.create({ id: "text", title: "Check this text", contexts: ["selection"] });
  browser.contextMenus.create({ id: "paraphrase", title: "Paraphrase", contexts: ["selection"] });
  browser.contextMenus.create({
    id: "page",
    title: "Check this page",
    contexts: ["page"],
    documentUrlPatterns: ["http://*/*", "https://*/*"],
  });
}

export async function onMenuClick(click: Browser.contextMenus.OnClickData, tab?: Browser.tabs.Tab) {
  if (tab?.id === undefined) return;
  if (click.menuItemId === "page") {
    await inject(tab.id, ARTICLE_SCRIPT);
    return;
  }
  // A click in the panel itself, or in the PDF viewer, comes with no window.
  const hasWindow = tab.windowId >= 0;
  if (hasWindow) void openPanel(tab.windowId);
  await handOver(hasWindow ? tab.windowId : undefined, {
    ...(await readSelection(click, tab.id)),
    tab: click.menuItemId === "paraphrase" ? "paraphrase" : "text",
  });
}

export function onShortcut(command: string, tab?: Browser.tabs.Tab): void {
  if (tab?.id === undefined) return;
  if (command === "panel") void openPanel(tab.windowId);
  else void askTab(tab.id, "step", command === "next" ? 1 : -1);
}
