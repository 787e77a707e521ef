import { expectAccessible } from "./harness/axe";
import { expect, openCard, test } from "./harness/fixtures";
import { redditNew } from "./pages/sites";
import { CHATBOT } from "./pages/texts";
import { THREAD } from "./pages/threads";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing on any screen in ${colorScheme}`, async ({ extension, relay }) => {
    const page = await extension.visit(redditNew.url, THREAD);
    await page.evaluate((name) => document.documentElement.classList.add(name), colorScheme);
    const card = await openCard(page);
    await expectAccessible(page, "whowrote-badge");
    await card.getByRole("button", { name: "This is wrong" }).click();
    await page.getByRole("button", { name: "Undo" }).focus();
    await expectAccessible(page, "whowrote-notice");

    async function open(name: Parameters<typeof extension.screen>[0], ready: string) {
      const screen = await extension.screen(name, page);
      await screen.emulateMedia({ colorScheme });
      await expect(screen.getByText(ready)).toBeVisible();
      await expectAccessible(screen);
      return screen;
    }
    await open("popup", "1 of 4 scored");
    await open("options", "Restore flag");
    const panel = await open("sidepanel", "1 of 4 scored");
    await panel.getByRole("tab", { name: "Check text" }).click();
    await panel.getByRole("textbox").fill(CHATBOT[0]);
    await panel.getByRole("textbox").press("Control+Enter");
    await expect(panel.locator("mark").first()).toBeVisible();
    await expectAccessible(panel);

    relay.obstacle = (_, response) => response.writeHead(502).end();
    await open("welcome", "Nothing is listening");
  });
}
