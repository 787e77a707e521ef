/** Pages that keep changing after they load. */

import type { Page } from "@playwright/test";
import { badges, expect, test } from "./harness/fixtures";
import { redditNew } from "./pages/sites";
import { CASUAL, CHATBOT } from "./pages/texts";
import { comments } from "./pages/threads";

const [first, second] = CHATBOT;

const edit = (page: Page, text: string) =>
  page.locator(".md p").evaluate((p, data) => ((p.firstChild as Text).data = data), text);

test("more replies and soft navigation", async ({ extension }) => {
  const page = await extension.visit(redditNew.url, redditNew.page(comments(first)));
  await extension.expectHighlights(page, [first]);

  await page
    .locator("details")
    .evaluate((at, html) => at.insertAdjacentHTML("beforeend", html), comments(second));
  await extension.expectHighlights(page, [first, second]);
  await expect.poll(async () => (await extension.icon()).text).toBe("2");

  await page.locator("shreddit-app").evaluate((app, html) => {
    history.pushState(null, "", "/r/example/comments/def/another/");
    app.innerHTML = html;
  }, comments(CASUAL[0]));
  await extension.expectHighlights(page, []);
  await expect.poll(async () => (await extension.icon()).text).toBe("");
});

test("an edit takes a flag down, and another puts one up", async ({ extension }) => {
  const page = await extension.visit(redditNew.url, redditNew.page(comments(first)));
  await extension.expectHighlights(page, [first]);
  await edit(page, CASUAL[0]);
  await expect(badges(page)).toHaveCount(0);
  await extension.expectHighlights(page, []);
  await edit(page, second);
  await extension.expectHighlights(page, [second]);
});

test("a result never lands on text that changed while it was on its way", async ({
  extension,
  relay,
}) => {
  const release = relay.hold();
  const page = await extension.visit(redditNew.url, redditNew.page(comments(first)));
  await expect.poll(() => relay.texts).toEqual([first]);
  await page.evaluate(() => {
    new MutationObserver(() => {
      if (document.querySelector("whowrote-badge")) document.title = "accused";
    }).observe(document.body, { subtree: true, childList: true });
  });
  await edit(page, CASUAL[0]);
  release();
  await expect.poll(() => relay.texts).toEqual([first, CASUAL[0]]);
  expect((await extension.tally()).flagged).toBe(0);
  await expect(page).not.toHaveTitle("accused");
});

test("rebuilt posts are painted again from the cache, with one badge", async ({
  extension,
  relay,
}) => {
  const page = await extension.visit(redditNew.url, redditNew.page(comments(first, first)));
  await extension.expectHighlights(page, [first, first]);
  for (const part of [".md", "shreddit-app"]) {
    await page
      .locator(part)
      .first()
      .evaluate((node) => {
        const markup = node.innerHTML;
        node.innerHTML = markup;
      });
    await extension.expectHighlights(page, [first, first]);
    await expect(badges(page).getByRole("button")).toHaveCount(2);
    await expect(badges(page)).toHaveCount(2);
  }
  await badges(page)
    .first()
    .evaluate((badge) => badge.remove());
  await expect(badges(page)).toHaveCount(2);
  expect(relay.texts).toEqual([first]);
});

test("the cache outlives the service worker, holds no text, and is per model", async ({
  extension,
  relay,
  server,
}) => {
  const page = await extension.visit(redditNew.url, redditNew.page(comments(first)));
  await extension.expectHighlights(page, [first]);
  const devtools = await extension.context.newCDPSession(page);
  async function reloadWithNewWorker() {
    await devtools.send("ServiceWorker.enable");
    await devtools.send("ServiceWorker.stopAllWorkers");
    await page.reload();
    await extension.expectHighlights(page, [first]);
  }
  await reloadWithNewWorker();
  expect(relay.texts).toEqual([first]);
  expect((await extension.stored("session")) + (await extension.stored("local"))).not.toContain(
    "sourdough",
  );

  const info = await (await fetch(`${server.address}/v1/info`)).json();
  relay.obstacle = (path, response) =>
    path === "/v1/info" && response.end(JSON.stringify({ ...info, model: "retrained" }));
  await reloadWithNewWorker();
  expect(relay.texts).toEqual([first, first]);
});

test("posts on screen are sent before the rest", async ({ extension, relay }) => {
  const texts = Array.from({ length: 60 }, (_, index) => `Number ${index} here. ${CASUAL[0]}`);
  await extension.visit(
    redditNew.url,
    redditNew.page(`${comments(...texts)}<script>scrollTo(0, 1e6)</script>`),
  );
  expect((await extension.tally()).scored).toBe(60);
  expect(relay.requests[0]?.texts).toContain(texts.at(-1));
  expect(relay.requests[0]?.texts).not.toContain(texts[0]);
  expect(relay.requests.some(({ explain }) => explain)).toBe(false);
});
