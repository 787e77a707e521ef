/** The browser's own menu, shortcuts and side panel, driven as a user drives them. */

import type { Locator } from "@playwright/test";
import { editorPage } from "./editors/page";
import { Extension } from "./harness/chromium";
import { Desktop } from "./harness/desktop";
import { badges, test as base, expect } from "./harness/fixtures";
import { follow } from "./harness/writer";
import { CHANGED, CHANGED_TO, ITEM, ITEM_TO, SCRIPT } from "./pages/drafts";
import { page as plainPage, redditNew } from "./pages/sites";
import { CHATBOT } from "./pages/texts";
import { comments } from "./pages/threads";

const test = base.extend<{ windowed: { desktop: Desktop; extension: Extension } }>({
  async windowed({ relay }, use) {
    const desktop = await Desktop.start();
    try {
      const extension = await Extension.launch(relay, desktop.display);
      await use({ desktop, extension });
      await extension.context.close();
    } finally {
      relay.obstacle = undefined;
      desktop.stop();
    }
  },
});

const openPanels = ({ welcome }: Extension) =>
  welcome.evaluate(
    async () => (await chrome.runtime.getContexts({ contextTypes: ["SIDE_PANEL"] })).length,
  );

async function chooseInMenu(desktop: Desktop, target: Locator, item: number) {
  const opened = async (action: () => unknown) => {
    const windows = desktop.windows();
    await action();
    await expect.poll(() => desktop.windows(), { timeout: 5000 }).toBeGreaterThan(windows);
  };
  await expect(() => opened(() => desktop.click(target, "right"))).toPass();
  // Our submenu comes just above the last item, Inspect.
  await opened(() => desktop.xdotool("key", "Up", "Up", "Right"));
  desktop.xdotool("key", ...Array(item).fill("Down"), "Return");
}

test("right-click on any site opens the panel with the selection and its line breaks", async ({
  windowed,
  relay,
}) => {
  const { desktop, extension } = windowed;
  const page = await extension.visit(
    "https://blog.example.org/",
    plainPage(`<p>${CHATBOT[0]}</p><p>${CHATBOT[2]}</p>`),
  );
  await page.locator("main").selectText();
  await chooseInMenu(desktop, page.locator("p").first(), 0);

  await expect.poll(() => openPanels(extension)).toBe(1);
  await expect
    .poll(() => relay.requests.at(-1))
    .toMatchObject({ texts: [`${CHATBOT[0]}\n\n${CHATBOT[2]}`], explain: true });
  const shaded = () =>
    extension.welcome.evaluate(() =>
      chrome.extension
        .getViews()
        .map((view) => view.document.querySelector(".shaded")?.textContent),
    );
  await expect.poll(shaded).toContain(`${CHATBOT[0]}\n\n${CHATBOT[2]}`);
  expect(await extension.stored("session")).not.toContain("sourdough");
});

test("“Paraphrase” rewords a draft in any site's editor, while the panel has the focus", async ({
  windowed,
  relay,
}) => {
  const { desktop, extension } = windowed;
  follow(relay, SCRIPT);
  const page = await extension.visit(
    "https://blog.example.org/",
    await editorPage("mountLexical", `<p>${CHANGED}</p><p>${ITEM}</p>`),
  );
  await desktop.click(page.locator("p").first(), "left");
  await expect(page.getByRole("textbox")).toBeFocused();
  await page.keyboard.press("Control+A");
  await chooseInMenu(desktop, page.locator("p").first(), 1);

  const replaceButton = () =>
    extension.welcome.evaluate(() => {
      const panel = chrome.extension
        .getViews()
        .find((view) => view.location.pathname === "/sidepanel.html");
      const box = panel?.document.querySelector(".actions button")?.getBoundingClientRect();
      return box && { fromRight: panel.innerWidth - box.x, fromBottom: panel.innerHeight - box.y };
    });
  await expect(async () => {
    const { fromRight, fromBottom } = await replaceButton();
    desktop.xdotool("mousemove", 1280 - fromRight + 40, 900 - fromBottom + 4, "click", 1);
    await expect
      .poll(() => page.evaluate("model()"), { timeout: 5000 })
      .toMatch(new RegExp(`>${CHANGED_TO[0]}<.*<p.*>${ITEM_TO}<`));
  }).toPass();
});

test("shortcuts step through flagged posts and open the panel", async ({ windowed }) => {
  const { desktop, extension } = windowed;
  const gap = '<div style="height: 2000px"></div>';
  const page = await extension.visit(
    redditNew.url,
    redditNew.page(CHATBOT.map((text) => comments(text)).join(gap)),
  );
  await expect(badges(page)).toHaveCount(3);
  await desktop.click(page.locator(".md").first(), "left");
  for (const [key, index] of [
    ["j", 0],
    ["j", 1],
    ["k", 0],
    ["k", 2],
    ["j", 0],
  ] as const) {
    desktop.xdotool("key", `alt+shift+${key}`);
    await expect(badges(page).nth(index).getByRole("button")).toBeFocused();
    await expect(badges(page).nth(index)).toBeInViewport();
  }
  desktop.xdotool("key", "alt+shift+l");
  await expect.poll(() => openPanels(extension)).toBe(1);
});
