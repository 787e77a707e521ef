import { test as base, expect, type Page } from "@playwright/test";
import { Extension } from "./chromium";
import { Relay } from "./relay";
import { freePort, Server } from "./server";

interface Shared {
  server: Server;
  relay: Relay;
  launched: Extension;
}

/** One server and one browser serve every test, and are put back as new after each. */
export const test = base.extend<{ extension: Extension }, Shared>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for dependencies.
    async ({}, use) => {
      const server = new Server(await freePort());
      try {
        await server.start();
        await use(server);
      } finally {
        await server.discard();
      }
    },
    { scope: "worker" },
  ],
  relay: [
    async ({ server }, use) => {
      const relay = new Relay(server);
      await relay.start();
      await use(relay);
      relay.stop();
    },
    { scope: "worker" },
  ],
  launched: [
    async ({ relay }, use) => {
      const extension = await Extension.launch(relay);
      await use(extension);
      await extension.context.close();
    },
    { scope: "worker" },
  ],
  async extension({ launched, relay, server }, use) {
    relay.requests = [];
    relay.paraphrases = [];
    await use(launched);
    relay.obstacle = undefined;
    await server.start();
    await launched.reset();
  },
});

export { expect };

export const badges = (page: Page) => page.locator("whowrote-badge");

export async function openCard(page: Page, index = 0) {
  await badges(page).nth(index).getByRole("button").first().click();
  const card = page.getByRole("dialog");
  await expect(card.locator("blockquote").first()).toBeVisible();
  return card;
}
