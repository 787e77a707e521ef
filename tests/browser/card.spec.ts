import { readFileSync } from "node:fs";
import { badges, expect, openCard, test } from "./harness/fixtures";
import { redditNew } from "./pages/sites";
import { CHATBOT } from "./pages/texts";
import { comments, FLAGGED_IN_THREAD, THREAD } from "./pages/threads";

test("the card explains a flag, by keyboard alone, and copies it as a note", async ({
  extension,
  relay,
}) => {
  await extension.context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const page = await extension.visit(redditNew.url, THREAD);
  const badge = badges(page).first().getByRole("button", { name: "Likely AI-written" });
  await badge.press("Enter");

  const card = page.getByRole("dialog", { name: "Likely AI-written" });
  await expect(card).toBeFocused();
  await expect(card).toContainText(/1 in [\d,]+ posts of this length that people write/);
  await expect(card).toContainText("not proof");
  const sentence = await card.locator("blockquote").first().innerText();
  const phrase = await card.getByRole("listitem").first().innerText();
  expect(CHATBOT[0]).toContain(sentence);
  expect(CHATBOT[0]).toContain(phrase);
  expect(relay.requests.filter(({ explain }) => explain).map(({ texts }) => texts)).toEqual([
    [CHATBOT[0]],
  ]);

  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(card.getByRole("status")).toHaveText("Copied as Markdown.");
  const note = await page.evaluate(() => navigator.clipboard.readText());
  expect(note).toMatch(
    /^\*\*[\w ]+ AI-written:\*\* <https:\/\/www.reddit.com\/r\/example\/comments\/abc\/comment\/\d+\/>/,
  );
  expect(note).toContain(sentence);
  expect(note).toContain("not proof");

  await page.keyboard.press("Escape");
  await expect(card).toBeHidden();
  await expect(badge).toBeFocused();
});

test("the card follows the site's theme, not the system's", async ({ extension }) => {
  const page = await extension.visit(redditNew.url, THREAD);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(await openCard(page)).toHaveCSS("color-scheme", "light");
  await page.keyboard.press("Escape");
  await page.emulateMedia({ colorScheme: "light" });
  await page.evaluate(() => document.documentElement.classList.add("dark"));
  await expect(await openCard(page)).toHaveCSS("color-scheme", "dark");
});

test("markup in a post's text stays text", async ({ extension }) => {
  const text = CHATBOT[0].replaceAll(", ", ", &lt;img&gt; ");
  const page = await extension.visit(redditNew.url, redditNew.page(comments(text)));
  const panel = await extension.screen("sidepanel", page);
  await expect(panel.getByRole("listitem")).toContainText("<img");
  await expect(await openCard(page)).toContainText("<img");
  await expect(page.locator("img")).toHaveCount(0);
  await expect(panel.locator("img")).toHaveCount(0);
});

test("“This is wrong” hides a flag for good, and saves the post for retraining", async ({
  extension,
}) => {
  const page = await extension.visit(redditNew.url, THREAD);
  await extension.expectHighlights(page, FLAGGED_IN_THREAD);
  await (await openCard(page)).getByRole("button", { name: "This is wrong" }).click();
  await extension.expectHighlights(page, [CHATBOT[1]]);
  await expect(badges(page)).toHaveCount(1);

  const options = await extension.screen("options");
  const download = options.waitForEvent("download");
  await options.getByRole("button", { name: "Export as JSON Lines" }).click();
  const rows = readFileSync(await (await download).path(), "utf8")
    .trimEnd()
    .split("\n");
  expect(rows.map((row) => JSON.parse(row))).toMatchObject([
    { text: CHATBOT[0], label: "human", flag: { verdict: expect.stringMatching(/_ai$/) } },
  ]);

  options.on("dialog", (dialog) => dialog.accept());
  await options.getByRole("button", { name: "Clear the list" }).click();
  await expect(options.getByText("No saved posts.")).toBeVisible();
  expect(await extension.stored("local")).not.toContain("sourdough");

  await extension.visit(redditNew.url, THREAD);
  expect(await extension.tally()).toEqual({ found: 5, scored: 4, flagged: 1 });
});

test("a hidden flag comes back by Undo, or from the options", async ({ extension }) => {
  const page = await extension.visit(redditNew.url, redditNew.page(comments(CHATBOT[0])));
  const options = await extension.screen("options", page);
  for (const way of [
    page.getByRole("button", { name: "Undo" }),
    options.getByRole("button", { name: "Restore flag" }),
  ]) {
    await (await openCard(page)).getByRole("button", { name: "This is wrong" }).click();
    await extension.expectHighlights(page, []);
    await way.click();
    await extension.expectHighlights(page, [CHATBOT[0]]);
    await expect(options.getByText("No saved posts.")).toBeVisible();
  }
});
