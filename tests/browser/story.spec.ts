/** The Story tab, with the real server. The relay supplies a story only where it must hold markup. */

import type { Page } from "@playwright/test";
import { expectAccessible } from "./harness/axe";
import type { Extension } from "./harness/chromium";
import { expect, test } from "./harness/fixtures";
import { event, openStream } from "./harness/writer";
import { redditNew } from "./pages/sites";
import { comments } from "./pages/threads";

const TITLE = "AITA for selling my late grandmother's piano?";
const button = (panel: Page, name: string) => panel.getByRole("button", { name, exact: true });
const status = (panel: Page) => panel.getByRole("tabpanel").getByRole("status");

async function openTab(extension: Extension): Promise<Page> {
  const panel = await extension.screen("sidepanel");
  await panel.getByRole("tab", { name: "Story" }).click();
  await panel.getByRole("textbox", { name: "Title" }).fill(TITLE);
  return panel;
}

test("a story is written with a suggested anchor, labelled and copied", async ({ extension }) => {
  const panel = await openTab(extension);
  await button(panel, "the title").click();
  await button(panel, "Add late grandmother's piano").click();
  await expect(button(panel, "Remove late grandmother's piano")).toBeVisible();
  await panel.getByLabel("Length").selectOption("100");
  await button(panel, "Write").click();
  await expect(status(panel)).toContainText("Your story", { timeout: 60_000 });
  await expect(panel.getByRole("region", { name: "Story" })).toContainText("AI-written");
  const story = (await panel.locator(".story").textContent()) ?? "";
  expect(story).toContain("piano");
  expect(story.split(/\s+/).length).toBeLessThanOrEqual(100);
  await expectAccessible(panel);

  await button(panel, "Copy").click();
  await expect(panel.getByText("Copied.")).toBeVisible();
  const box = panel.getByRole("textbox", { name: "Title" });
  await box.clear();
  await box.press("Control+V");
  await expect(box).toHaveValue(story);
});

test("anchors are suggested from the post at the top of the page", async ({ extension }) => {
  const thread = comments("My neighbor borrowed the electric lawn mower.", "Buy a goat.");
  const page = await extension.visit(redditNew.url, redditNew.page(thread));
  const panel = await extension.screen("sidepanel", page);
  await panel.getByRole("tab", { name: "Story" }).click();
  await button(panel, "the open post").click();
  await expect(panel.locator(".suggestion")).toHaveText([
    "+ electric lawn mower",
    "+ neighbor borrowed",
  ]);
});

test("Stop closes the request and keeps what has come, as text", async ({ extension, relay }) => {
  let isClosed = false;
  relay.obstacle = (path, response) => {
    if (path !== "/v1/story") return false;
    response.on("close", () => {
      isClosed = true;
    });
    openStream(response);
    response.write(event("text", { text: "I sold <b>it</b>." }));
    return true;
  };
  const panel = await openTab(extension);
  await button(panel, "Write").click();
  await expect(panel.locator(".story")).toHaveText("I sold <b>it</b>.");
  await button(panel, "Stop").click();
  await expect(status(panel)).toHaveText("Stopped");
  await expect.poll(() => isClosed).toBe(true);
  await expect(button(panel, "Again")).toBeFocused();
});
