/** Reads what the user right-clicked. */

import { type Browser, browser } from "wxt/browser";
import { askTab } from "../messages";

/** What the page's script found. */
export type Picked = { kind: "page" | "box"; text: string } | { kind: "password" };

export interface Frame {
  tabId: number;
  frameId: number;
}

export interface Selected {
  text: string;
  /** Where its text box is, if it can be replaced there. */
  box?: Frame;
  isPassword?: boolean;
}

export async function readSelection(
  { menuItemId, frameId = 0, selectionText = "" }: Browser.contextMenus.OnClickData,
  tabId: number,
): Promise<Selected> {
  const frame = { tabId, frameId };
  const picked = await browser.scripting
    .executeScript({
      target: { tabId, frameIds: [frameId] },
      files: ["/content-scripts/selection.js"],
    })
    .then(() => askTab(frame, "pick", { hold: menuItemId === "paraphrase" }))
    .catch(() => undefined);
  if (picked?.kind === "password") return { text: "", isPassword: true };
  if (picked?.kind === "box") return { text: picked.text, box: frame };
  // The menu's own copy has lost its line breaks, so it serves only where scripts cannot run.
  return { text: picked?.text || selectionText };
}
