import { browser } from "wxt/browser";
import { defineBackground } from "wxt/utils/define-background";
import { isDismissed, restoreFlag, saveCorrection } from "../corrections/store";
import { answer, tellEveryTab } from "../messages";
import { isFlagged } from "../server/api";
import { checkConnection, lastProblem } from "../server/connection";
import { attempt } from "../server/problem";
import { type Scored, scoreTexts } from "../server/scoring";
import { isSwitchedOn, registerForums } from "../settings/forums";
import { loadPolicy, loadSettings, onSettingsChange } from "../settings/settings";
import { showCount, showProblem } from "../toolbar/icon";
import { createMenus, onMenuClick, onShortcut } from "../toolbar/menus";

async function scorePosts(texts: string[], explain: boolean): Promise<Scored[]> {
  if (texts.length === 0) return [];
  const results = await scoreTexts(texts, explain);
  return Promise.all(
    results.map(async (scored, index) => ({
      ...scored,
      dismissed: isFlagged(scored.detection) && (await isDismissed(texts[index] as string)),
    })),
  );
}

async function prepare(): Promise<void> {
  await Promise.all([createMenus(), registerForums(), showProblem(await lastProblem.getValue())]);
  await checkConnection();
}

async function followSettings(): Promise<void> {
  await registerForums().finally(() => tellEveryTab("restart"));
  await checkConnection();
}

export default defineBackground(() => {
  // Closes the key and the saved posts to pages' scripts. Firefox has no such setting.
  for (const area of [browser.storage.local, browser.storage.managed]) {
    area.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" });
  }

  answer({
    async preferences(_, { url }) {
      const settings = await loadSettings();
      return { enabled: !!url && (await isSwitchedOn(settings, url)), display: settings.flagged };
    },
    score: ({ texts, explain }) => attempt(() => scorePosts(texts, explain)),
    dismiss: saveCorrection,
    restore: restoreFlag,
    counted: (flagged, { tab }) => (tab?.id === undefined ? undefined : showCount(tab.id, flagged)),
  });

  browser.runtime.onInstalled.addListener(async ({ reason }) => {
    void prepare();
    if (reason === "install" && !(await loadPolicy()).server) {
      await browser.tabs.create({ url: browser.runtime.getURL("/welcome.html") });
    }
  });
  browser.runtime.onStartup.addListener(prepare);
  browser.contextMenus.onClicked.addListener(onMenuClick);
  browser.commands.onCommand.addListener(onShortcut);
  browser.permissions.onAdded.addListener(followSettings);
  browser.permissions.onRemoved.addListener(followSettings);
  onSettingsChange(followSettings);
  lastProblem.watch((problem) => {
    void showProblem(problem);
    if (!problem) void tellEveryTab("resume");
  });
});
