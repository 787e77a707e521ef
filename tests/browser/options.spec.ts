import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { badges, expect, test } from "./harness/fixtures";
import { freePort, Server } from "./harness/server";
import { discourse, redditNew } from "./pages/sites";
import { CHATBOT } from "./pages/texts";
import { FLAGGED_IN_THREAD, paragraph, THREAD } from "./pages/threads";

async function connect(page: Page, address: string, key = "") {
  await page.getByLabel("Address").fill(address);
  await page.getByLabel("Key").fill(key);
  await page.getByRole("button", { name: "Connect" }).click();
}

test("with a local server, the first-run page needs no click", async ({ extension }) => {
  await expect(extension.welcome.getByRole("heading", { name: "You are all set" })).toBeVisible();
});

test("a team's address and key are tested, and saved only once they work", async ({
  extension,
  relay,
}) => {
  const team = new Server(await freePort());
  try {
    const key = team.addKey("moderator");
    const welcome = await extension.screen("welcome");
    const alert = welcome.getByRole("alert");
    await welcome.getByText("Use a team’s server").click();

    await connect(welcome, "ftp://nowhere");
    await expect(alert).toContainText("That is not a server address");
    await connect(welcome, team.address);
    await expect(alert).toContainText("Nothing is listening");
    await team.start();
    await connect(welcome, team.address);
    await expect(alert).toContainText("This server needs a key");
    await connect(welcome, team.address, "mistaken");
    await expect(alert).toContainText("Wrong key");
    await connect(welcome, `${team.address}/elsewhere`, key);
    await expect(alert).toContainText("That is not a whowrote server");
    expect(await extension.stored("local")).toBe("{}");

    await connect(welcome, `localhost:${team.port}/`, key);
    await expect(welcome.getByText("Saved.")).toBeVisible();
    await extension.expectHighlights(
      await extension.visit(redditNew.url, THREAD),
      FLAGGED_IN_THREAD,
    );
    expect(relay.texts).toEqual([]);

    await welcome.getByLabel("Address").fill("http://localhost:1");
    await expect(welcome.getByLabel("Key")).toHaveValue("");
  } finally {
    await team.discard();
  }
});

test("another version, a redirect and a missing permission are each named", async ({
  extension,
  relay,
}) => {
  const options = await extension.screen("options");
  const address = `http://localhost:${relay.port}`;
  for (const [api, advice] of [
    [0, "Update the server."],
    [2, "This extension is too old"],
  ] as const) {
    relay.obstacle = (_, response) => response.end(JSON.stringify({ api, version: "9.9" }));
    await connect(options, address);
    await expect(options.getByRole("alert")).toContainText(advice);
  }
  relay.obstacle = (_, response) => response.writeHead(307, { Location: "/moved" }).end();
  await connect(options, address);
  await expect(options.getByRole("alert")).toContainText("That address redirects");

  await extension.configure({ server: "http://team.invalid" });
  await expect(options.getByText("Permission is missing")).toBeVisible();
});

test("sensitivity, dimming and folding reach an open page", async ({ extension, relay }) => {
  const page = await extension.visit(redditNew.url, THREAD);
  const [plain, flagged] = [page.locator(".md").nth(0), page.locator(".md").nth(1)];
  await extension.expectHighlights(page, FLAGGED_IN_THREAD);
  await expect(flagged).toHaveCSS("opacity", "1");
  const options = await extension.screen("options", page);

  await options.getByRole("radio", { name: /^Sensitive .* 1 in 100 posts/ }).click();
  await expect.poll(() => relay.requests.at(-1)?.sensitivity).toBe("sensitive");
  await options.getByRole("radio", { name: /^Balanced/ }).click();

  await options.getByRole("radio", { name: /dim/ }).click();
  await expect(flagged).toHaveCSS("opacity", "0.5");
  await expect(plain).toHaveCSS("opacity", "1");

  await options.getByRole("radio", { name: /^Fold/ }).click();
  await expect(flagged).toBeHidden();
  await expect(plain).toBeVisible();
  await badges(page).first().getByRole("button", { name: "Show post" }).click();
  await expect(flagged).toBeVisible();
});

test("a site that is switched off sends nothing", async ({ extension, relay }) => {
  const options = await extension.screen("options");
  await options.getByRole("switch", { name: "Reddit" }).click();
  await expect.poll(() => extension.stored("local")).toContain('"reddit":false');
  const page = await extension.visit(redditNew.url, THREAD);
  expect((await extension.tally()).found).toBe(0);
  expect(relay.texts).toEqual([]);
  await options.getByRole("switch", { name: "Reddit" }).click();
  await extension.expectHighlights(page, FLAGGED_IN_THREAD);
});

test("a forum is added and removed by its address", async ({ extension }) => {
  const options = await extension.screen("options");
  await options.getByLabel("Forum to add").fill(discourse.url);
  await options.getByRole("button", { name: "Add forum" }).click();
  await expect
    .poll(() => options.evaluate(() => chrome.scripting.getRegisteredContentScripts()))
    .toMatchObject([{ matches: ["http://localhost/*"] }]);
  const page = await extension.visit(
    discourse.url,
    discourse.page(discourse.post(paragraph(CHATBOT[0]))),
  );
  await extension.expectHighlights(page, [CHATBOT[0]]);
  await options.getByRole("button", { name: "Remove http://localhost" }).click();
  await extension.expectHighlights(page, []);
});

test("settings and corrections stored in format 1 still open", async ({ extension }) => {
  const saved = {
    text: CHATBOT[0],
    url: redditNew.url,
    verdict: "likely_ai",
    score: 1,
    model: "m",
    saved: "2026-01-01T00:00:00.000Z",
  };
  const key = `correction:${createHash("sha256").update(CHATBOT[0]).digest("hex")}`;
  await extension.configure({ format: 1, flagged: "dim", [key]: { format: 1, post: saved } });
  const options = await extension.screen("options");
  await expect(options.getByRole("radio", { name: /dim/ })).toBeChecked();
  await expect(options.getByRole("listitem")).toContainText("sourdough");
  await extension.expectHighlights(await extension.visit(redditNew.url, THREAD), [CHATBOT[1]]);
});
