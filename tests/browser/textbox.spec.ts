/** Putting a paraphrase in the box that it came from, and taking it back. */

import type { Page } from "@playwright/test";
import { editorPage } from "./editors/page";
import type { Extension } from "./harness/chromium";
import { expect, test } from "./harness/fixtures";
import { follow } from "./harness/writer";
import { CHANGED, CHANGED_TO, DRAFT, ITEM, ITEM_TO, REWORDED, SCRIPT } from "./pages/drafts";
import { page as plainPage } from "./pages/sites";

const URL = "http://localhost/submit";
const [REPLACED, UNDONE] = ["Replaced in the text box.", "Your own words are back."];

async function rightClick(extension: Extension, page: Page, click?: object) {
  const panel = await extension.screen("sidepanel", page);
  await extension.chooseInMenu("paraphrase", click);
  async function press(name: string, outcome: string) {
    // The panel is a hidden tab here, where a real click waits seconds for animation frames.
    await panel.getByRole("button", { name }).dispatchEvent("click");
    await expect(panel.locator(".actions [role=status]")).toContainText(outcome);
  }
  return { panel, press };
}

async function selectAll(page: Page): Promise<void> {
  await page.getByRole("textbox").click();
  await page.keyboard.press("Control+A");
}

test("React sees the change, and what the user typed since is kept", async ({
  extension,
  relay,
}) => {
  follow(relay, SCRIPT);
  const page = await extension.visit(URL, await editorPage("mountReact", `Hi. ${DRAFT}Bye.`));
  const field = page.getByRole("textbox");
  const model = () => page.evaluate("model()");
  await field.focus();
  await field.evaluate((box) => box.setSelectionRange(4, box.value.length - 4));
  const { panel, press } = await rightClick(extension, page);
  await expect(panel.getByText("2 of 4 sentences reworded")).toBeVisible();
  await extension.chooseInMenu("text");
  await expect(panel.getByRole("textbox", { name: "Text to check" })).toHaveValue(DRAFT);
  await panel.getByRole("tab", { name: "Paraphrase" }).click();

  await field.fill(`Hello all. ${DRAFT}Thanks.`);
  await press("Replace", REPLACED);
  expect(await model()).toBe(`Hello all. ${REWORDED}Thanks.`);
  await press("Undo", UNDONE);
  expect(await model()).toBe(`Hello all. ${DRAFT}Thanks.`);

  const edited = DRAFT.replace("printer", "scanner");
  await field.fill(edited);
  await press("Replace", "you have edited that text since");
  expect(await model()).toBe(edited);
  await page.reload();
  await press("Replace", "no longer there");
});

const LINK = '<a href="https://example.org/">the manual</a>';
const RICH = `<p>${CHANGED} I read ${LINK} twice, and it was <b>useless</b> to me.</p>
  <blockquote>Turn it off and on again.</blockquote>
  <ul><li>${ITEM}</li><li>I ran <code>lpstat</code> and nothing came up.</li></ul>`;
const RICH_SCRIPT = {
  [CHANGED]: [CHANGED_TO[0]],
  "I read [the manual](https://example.org/) twice, and it was useless to me.": [
    "Though I read [the manual](https://example.org/) twice, I found it useless.",
  ],
  [ITEM]: [ITEM_TO],
  "I ran `lpstat` and nothing came up.": [
    "Nothing came up when I ran `lpstat`, at all.",
    "`lpstat` showed nothing when I ran it.",
  ],
};
const RICH_REWORDED = RICH.replace(CHANGED, CHANGED_TO[0])
  .replace(ITEM, ITEM_TO)
  .replace(/I read.*to me\./, `Though I read ${LINK} twice, I found it <b>useless</b>.`)
  .replace(/I ran.*up\./, "Nothing came up when I ran <code>lpstat</code>, at all.");

const bare = (html: unknown) =>
  String(html)
    .replace(/<\/?(span|strong)\b[^>]*>| (style|class|value|dir|spellcheck)="[^"]*"|\n */g, "")
    .replaceAll("&nbsp;", " ");

const EDITORS = {
  "Lexical in a shadow root": () => editorPage("mountLexical", RICH),
  "a plain contenteditable": async () =>
    plainPage(`<div contenteditable role="textbox">${RICH}</div>
      <script>model = () => document.querySelector("[role=textbox]").innerHTML</script>`),
};

for (const [name, html] of Object.entries(EDITORS)) {
  test(`${name} keeps its list, quote, link, code and bold`, async ({ extension, relay }) => {
    follow(relay, RICH_SCRIPT);
    const page = await extension.visit(URL, await html());
    const model = async () => bare(await page.evaluate("model()"));
    await selectAll(page);
    const { panel, press } = await rightClick(extension, page);
    await press("Replace", REPLACED);
    expect(relay.paraphrases[0].text).toContain(`\n\n> Turn it off and on again.\n\n- ${ITEM}`);
    expect(await model()).toBe(bare(RICH_REWORDED));
    await press("Undo", UNDONE);
    expect(await model()).toBe(bare(RICH));

    await panel.getByRole("button", { name: "Nothing came up" }).click();
    await panel.getByRole("radio", { name: "showed nothing" }).check();
    await press("Replace", "would have to move");
    expect(await model()).toBe(bare(RICH));
  });
}

test("an input in a frame is replaced, unless the text would not fit", async ({
  extension,
  relay,
}) => {
  follow(relay, SCRIPT);
  const field = `<input maxlength='${CHANGED_TO[0].length}' value='${CHANGED}'>`;
  const page = await extension.visit(URL, plainPage(`<iframe srcdoc="${field}"></iframe>`));
  const input = page.frameLocator("iframe").locator("input");
  await input.selectText();
  const frameId = await extension.welcome.evaluate(async () => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true, currentWindow: true });
    const target = { tabId, allFrames: true };
    const frames = await chrome.scripting.executeScript({ target, func: () => {} });
    return Math.max(...frames.map(({ frameId }) => frameId));
  });
  const { panel, press } = await rightClick(extension, page, { frameId });
  await press("Replace", REPLACED);
  await panel.locator(".sentence").click();
  await panel.getByRole("radio", { name: "stopped working" }).check();
  await press("Replace", "does not take this much text");
  await expect(input).toHaveValue(CHANGED_TO[0]);
});

test("a password is never read, hidden or shown", async ({ extension, relay }) => {
  for (const kind of ['type="password"', 'autocomplete="current-password"']) {
    const page = await extension.visit(URL, plainPage(`<input ${kind} value="${ITEM}">`));
    await page.locator("input").selectText();
    const { panel } = await rightClick(extension, page, { selectionText: ITEM });
    await expect(panel.getByText("Password fields are never read.")).toBeVisible();
    await panel.close();
  }
  expect(relay.paraphrases).toEqual([]);
});

test("where no script may run, the menu's own copy is reworded, with no Replace", async ({
  extension,
  relay,
}) => {
  follow(relay, SCRIPT);
  const page = await extension.visit(
    "https://closed.example.org/",
    plainPage(`<textarea>${ITEM}</textarea>`),
  );
  const { panel } = await rightClick(extension, page, { selectionText: ITEM });
  await expect(panel.locator(".rewrite")).toHaveText(ITEM_TO);
  await expect(panel.locator(".actions button")).toHaveText(["Copy"]);
});
