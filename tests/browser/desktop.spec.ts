/** The browser's own menu, shortcuts and side panel, driven as a user drives them. */

import { Extension } from "./harness/chromium";
import { Desktop } from "./harness/desktop";
import { badges, test as base, expect } from "./harness/fixtures";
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
      desktop.stop();
    }
  },
});

const openPanels = ({ welcome }: Extension) =>
  welcome.evaluate(
    async () => (await chrome.runtime.getContexts({ contextTypes: ["SIDE_PANEL"] })).length,
  );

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
  await expect(async () => {
    const windows = desktop.windows();
    await desktop.click(page.locator("p").first(), "right");
    await expect.poll(() => desktop.windows(), { timeout: 5000 }).toBeGreaterThan(windows);
  }).toPass();
  // Extensions' items come just above the last one, Inspect.
  desktop.xdotool("key", "Up", "Up", "Return");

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
