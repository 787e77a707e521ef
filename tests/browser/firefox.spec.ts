import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { highlightedText } from "./harness/chromium";
import { expect, test } from "./harness/fixtures";
import { BUILDS, program, ROOT, scratchFolder } from "./harness/paths";
import { redditNew } from "./pages/sites";
import { FLAGGED_IN_THREAD, THREAD } from "./pages/threads";

const manifest = () => JSON.parse(readFileSync(join(BUILDS, "firefox-mv3/manifest.json"), "utf8"));

test("the Firefox build passes web-ext lint", () => {
  const output = execFileSync(
    join(ROOT, "node_modules/.bin/web-ext"),
    ["lint", "--source-dir", join(BUILDS, "firefox-mv3"), "--output", "json"],
    { env: { ...process.env, NO_UPDATE_NOTIFIER: "1" } },
  );
  expect(JSON.parse(output.toString()).errors).toEqual([]);
  expect(manifest().manifest_version).toBe(3);
  expect(manifest().content_security_policy.extension_pages).not.toContain("upgrade");
});

test("Firefox highlights a page and opens its card, set up by an administrator's policy", async ({
  relay,
}) => {
  const home = scratchFolder();
  const { id } = manifest().browser_specific_settings.gecko;
  const data = { server: `http://127.0.0.1:${relay.port}`, sensitivity: "strict", flagged: "dim" };
  const policies = join(home, ".mozilla/managed-storage");
  mkdirSync(policies, { recursive: true });
  writeFileSync(
    join(policies, `${id}.json`),
    JSON.stringify({ name: id, description: "", type: "storage", data }),
  );

  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("firefox-esr", "firefox"),
    env: { ...process.env, HOME: home },
    // No name resolves, so the browser reaches only the server.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.proxy.type": 0 },
    timeout: 90_000,
  });
  try {
    await firefox.installExtension(join(BUILDS, "firefox-mv3"));
    const page = await firefox.newPage();
    await page.setRequestInterception(true);
    page.on("request", (request) => request.respond({ body: THREAD, contentType: "text/html" }));
    await page.goto(redditNew.url);

    await expect
      .poll(() => page.evaluate(highlightedText))
      .toEqual(await relay.server.highlightsFor(FLAGGED_IN_THREAD));
    expect(relay.requests.at(-1)?.sensitivity).toBe("strict");
    expect(await page.$eval("whowrote-badge + *", (post) => getComputedStyle(post).opacity)).toBe(
      "0.5",
    );
    await page.click("whowrote-badge");
    const card = () =>
      page.$eval("whowrote-badge >>> [role=dialog]", (dialog) => dialog.textContent);
    await expect.poll(card).toContain("Sentences that scored highest");
  } finally {
    await firefox.close();
    rmSync(home, { recursive: true });
  }
});
