import { expect, test } from "./harness/fixtures";
import { redditNew } from "./pages/sites";
import { FLAGGED_IN_THREAD, THREAD } from "./pages/threads";

const WORKING = { text: "2", title: "whowrote" };

test("a server that stops and returns", async ({ extension, server }) => {
  await server.stop();
  const page = await extension.visit(redditNew.url, THREAD);
  await expect
    .poll(() => extension.icon())
    .toEqual({ text: "!", title: "whowrote: Nothing is listening" });
  await expect(page.locator("whowrote-badge, whowrote-notice")).toHaveCount(0);
  const popup = await extension.screen("popup", page);
  await expect(popup.getByRole("status")).toContainText("whowrote serve");

  await server.start();
  await extension.expectHighlights(page, FLAGGED_IN_THREAD);
  await expect.poll(() => extension.icon()).toEqual(WORKING);
  await expect(popup.getByRole("status")).toContainText("Connected");
});

test("a server that answers 429 is left alone for as long as it asks", async ({
  extension,
  relay,
}) => {
  let [refusedUntil, early] = [0, 0];
  relay.obstacle = (path, response) => {
    if (path !== "/v1/detect") return;
    if (Date.now() < refusedUntil) early += 1;
    if (refusedUntil) return;
    refusedUntil = Date.now() + 4000;
    response.writeHead(429, { "Retry-After": "4" }).end();
  };
  const page = await extension.visit(redditNew.url, THREAD);
  await expect
    .poll(() => extension.icon())
    .toEqual({ text: "!", title: "whowrote: The server is busy" });
  await page.reload();
  await extension.expectHighlights(page, FLAGGED_IN_THREAD);
  expect(early).toBe(0);
  await expect.poll(() => extension.icon()).toEqual(WORKING);
});

test("a slow server shows on the icon, and two tabs share its answer", async ({
  extension,
  relay,
}) => {
  const release = relay.hold();
  await extension.visit(redditNew.url, THREAD);
  await expect.poll(() => relay.requests.length).toBe(1);
  const page = await extension.visit(redditNew.url, THREAD);
  await expect
    .poll(() => extension.icon())
    .toEqual({ text: "!", title: "whowrote: The server is slow" });
  release();
  await extension.expectHighlights(page, FLAGGED_IN_THREAD);
  await expect.poll(() => extension.icon()).toEqual(WORKING);
  expect(relay.texts).toEqual([...new Set(relay.texts)]);
});

test("a reply with too few results flags nothing", async ({ extension, relay }) => {
  const flagged = {
    verdict: "likely_ai",
    score: 1,
    human_rate: 0,
    passages: [{ start: 0, end: 9 }],
  };
  relay.obstacle = (path, response) =>
    path === "/v1/detect" && response.end(JSON.stringify({ model: "x", results: [flagged] }));
  const page = await extension.visit(redditNew.url, THREAD);
  await expect.poll(async () => (await extension.icon()).text).toBe("!");
  await extension.expectHighlights(page, []);
  relay.obstacle = undefined;
  await extension.expectHighlights(page, FLAGGED_IN_THREAD);
});
