/** Runs our scripts in a tab that the user has just pointed at, which `activeTab` allows. */

import { browser } from "wxt/browser";

export const PAGE_STYLES = "/content-scripts/forum.css";
export const FORUM_SCRIPT = "/content-scripts/forum.js";
export const ARTICLE_SCRIPT = "/content-scripts/article.js";

/** False where the browser lets no extension in, such as its own pages. */
export async function inject(
  tabId: number,
  script: typeof FORUM_SCRIPT | typeof ARTICLE_SCRIPT,
): Promise<boolean> {
  const target = { tabId };
  try {
    await browser.scripting.insertCSS({ target, files: [PAGE_STYLES] });
    await browser.scripting.executeScript({ target, files: [script] });
    return true;
  } catch {
    return false;
  }
}
