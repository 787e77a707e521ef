import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { askTab } from "../messages";
import type { Report } from "../page/report";
import { FORUM_SCRIPT, inject } from "../toolbar/inject";

export interface ActivePage {
  tabId: number;
  windowId: number;
  /** Absent where no script of ours is reading. */
  report?: Report;
  /** Whether the browser lets us into this tab now. */
  reachable: boolean;
}

async function readActivePage(): Promise<ActivePage | undefined> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  if (tab?.id === undefined) return undefined;
  let report = await askTab(tab.id, "report");
  // The tab may be older than the extension, or a forum that is waiting to be switched on.
  const reachable =
    report !== undefined || (tab.status === "complete" && (await inject(tab.id, FORUM_SCRIPT)));
  if (reachable) report ??= await askTab(tab.id, "report");
  return { tabId: tab.id, windowId: tab.windowId, report, reachable };
}

/** Follows the window's front tab, and its posts as they are scored. */
export function useActivePage(): ActivePage | undefined {
  const [page, setPage] = useState<ActivePage>();
  useEffect(() => {
    let latest = 0;
    async function refresh() {
      const turn = ++latest;
      const next = await readActivePage();
      if (turn === latest) setPage(next);
    }
    void refresh();
    browser.tabs.onActivated.addListener(refresh);
    browser.tabs.onUpdated.addListener((_, { status }, { active }) => {
      if (active && status) void refresh();
    });
    browser.runtime.onMessage.addListener(({ kind }, { tab }) => {
      if (kind === "counted" && tab?.active) void refresh();
    });
  }, []);
  return page;
}
