/** The Paraphrase tab. The relay supplies the rewrites and the failures, except in the last test. */

import { once } from "node:events";
import type { ServerResponse } from "node:http";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./harness/axe";
import type { Extension } from "./harness/chromium";
import { expect, test } from "./harness/fixtures";
import {
  claimWriter,
  event,
  follow,
  onParaphrase,
  openStream,
  refuse,
  sentenceEvents,
} from "./harness/writer";
import { CHANGED, CHANGED_TO, DRAFT, ITEM, REWORDED, SCRIPT, STUBBORN } from "./pages/drafts";
import { page as plainPage } from "./pages/sites";

const button = (panel: Page, name: string) => panel.getByRole("button", { name, exact: true });
const status = (panel: Page) => panel.getByRole("tabpanel").getByRole("status").first();
const result = (panel: Page) => panel.locator(".rewrite").textContent();

async function paraphrase(extension: Extension, text: string): Promise<Page> {
  const panel = await extension.screen("sidepanel");
  await panel.getByRole("tab", { name: "Paraphrase" }).click();
  await panel.getByRole("textbox", { name: "Text to paraphrase" }).fill(text);
  await button(panel, "Paraphrase").click();
  return panel;
}

async function copied(panel: Page): Promise<string> {
  await button(panel, "Copy").click();
  await expect(panel.getByText("Copied.")).toBeVisible();
  const box = panel.getByRole("textbox", { name: "Text to paraphrase" });
  await box.clear();
  await box.press("Control+V");
  return box.inputValue();
}

test("wordings are chosen, locked and copied with the keyboard", async ({ extension, relay }) => {
  follow(relay, SCRIPT);
  const panel = await paraphrase(extension, DRAFT);
  await expect(status(panel)).toHaveText("2 of 4 sentences reworded");
  await expect(panel.getByRole("tabpanel")).toContainText(
    "Text goes to your server, 127.0.0.1:8765, and no further.",
  );
  expect(await result(panel)).toBe(REWORDED);
  expect(await panel.locator("ins").last().innerText()).toBe("Although");
  await expect(panel.getByRole("region", { name: "verdict" })).toContainText("people write");
  expect(relay.texts).toEqual([REWORDED]);

  await panel.getByRole("button", { name: "Any ideas?" }).press("Enter");
  await expect(panel.getByRole("region", { name: "Alternatives" })).toHaveText(
    "Too short to reword.",
  );
  await panel.getByRole("button", { name: CHANGED_TO[0] }).press("Enter");
  await expect(panel.locator(".wordings label")).toHaveText([
    `${CHANGED_TO[0]} Passive · keeps 96% of the meaning`,
    `${CHANGED_TO[1]} Clause first · keeps 93% of the meaning`,
    `${CHANGED} Original`,
  ]);
  for (const key of ["Tab", "ArrowDown", "Escape"]) await panel.keyboard.press(key);
  await expect(panel.getByRole("button", { name: CHANGED_TO[1] })).toBeFocused();

  await panel.keyboard.press("Space");
  await panel.getByText("Lock a word", { exact: true }).click();
  for (const colorScheme of ["dark", "light"] as const) {
    await panel.emulateMedia({ colorScheme });
    await expectAccessible(panel);
  }
  await button(panel, "broke").click();
  await expect(panel.getByText("No rewrite so far keeps the locked words.")).toBeVisible();
  const kept = "Last night the update broke my printer 🖨️.";
  follow(relay, { [CHANGED]: [kept] });
  await button(panel, "More for this sentence").click();
  await expect(panel.getByRole("radio", { name: kept })).toBeChecked();
  expect(relay.paraphrases.at(-1)).toMatchObject({ text: CHANGED, keep: ["broke"] });
  expect(await copied(panel)).toBe(REWORDED.replace(CHANGED_TO[0], kept));

  await button(panel, "Unlock broke").click();
  await panel.getByRole("textbox", { name: "Lock a word or phrase" }).fill("old driver");
  await button(panel, "Paraphrase").click();
  await expect.poll(() => relay.paraphrases.at(-1)?.keep).toEqual(["old driver"]);
});

test("sentences show as they come, and Stop hangs up", async ({ extension, relay }) => {
  let closed: Promise<unknown> | undefined;
  onParaphrase(relay, (response, text) => {
    closed = once(response, "close");
    openStream(response);
    response.write(sentenceEvents(text, SCRIPT)[0]);
  });
  const panel = await paraphrase(extension, DRAFT);
  await expect.poll(() => result(panel)).toBe(DRAFT.replace(CHANGED, CHANGED_TO[0]));
  await button(panel, "Stop").click();
  await closed;
  await expect(status(panel)).toHaveText("Stopped, with 1 of 1 sentence reworded");
  follow(relay, SCRIPT);
  await button(panel, "Again").click();
  await expect.poll(() => result(panel)).toBe(REWORDED);
});

test("a selection waits for a yes before it goes to a third party", async ({
  extension,
  relay,
}) => {
  follow(relay, SCRIPT);
  await claimWriter(relay, { model: "large", host: "one.example.org", state: "ready" });
  const page = await extension.visit(
    "http://localhost/blog",
    plainPage(`<p>${CHANGED}</p><p>${ITEM}</p>`),
  );
  const panel = await extension.screen("sidepanel", page);
  await page.locator("main").selectText();
  await extension.chooseInMenu("paraphrase");
  await expect(status(panel)).toContainText("Nothing has been sent yet");
  await expect(button(panel, "Paraphrase")).toHaveAccessibleDescription(
    /from there to one.example.org/,
  );
  expect(relay.paraphrases).toEqual([]);
  await button(panel, "Paraphrase").click();
  await expect(status(panel)).toHaveText("2 of 2 sentences reworded");
  await expect(button(panel, "Replace in text box")).toBeHidden();

  await claimWriter(relay, { model: "large", host: "two.example.org", state: "ready" });
  await button(panel, "Again").click();
  await expect(status(panel)).toContainText("may go to two.example.org");
  expect(relay.paraphrases.map(({ text }) => text)).toEqual([`${CHANGED}\n\n${ITEM}`]);
});

test("a server that is preparing, busy or limiting is tried again", async ({
  extension,
  relay,
}) => {
  const refusals = [
    [503, "preparing", "Downloading the model: 40%."],
    [503, "busy", "The writing queue is full."],
    [429, "rate_limited", "Too many requests."],
  ] as const;
  onParaphrase(relay, (response) => {
    const [status, code, message] = refusals[relay.paraphrases.length - 1];
    refuse(response, status, code, message);
    if (status === 429) follow(relay, SCRIPT);
  });
  const panel = await paraphrase(extension, DRAFT);
  await expect(status(panel)).toContainText("Downloading the model: 40%.");
  await expect(status(panel)).toHaveText("2 of 4 sentences reworded");
  expect(relay.paraphrases).toHaveLength(4);
  expect((await extension.icon()).text, "detection goes on meanwhile").toBe("");
});

test("each failure is named", async ({ extension, relay }) => {
  const midway = (ending: string) => (response: ServerResponse, text: string) => {
    openStream(response);
    response.end(sentenceEvents(text, SCRIPT)[0] + ending);
  };
  const failures: Record<string, (response: ServerResponse, text: string) => void> = {
    "not installed on the serverRun pip install.": (response) =>
      refuse(response, 501, "not_installed", "Run pip install."),
    "The writer failedIt refused.": (response) =>
      refuse(response, 502, "writer_failed", "It refused."),
    "too old to write": (response) => refuse(response, 404, "not_found", "No such page."),
    "Send less.": (response) => refuse(response, 413, "text_too_long", "Send less."),
    "The writer failedIt timed out.": midway(
      event("error", { error: { code: "writer_failed", message: "It timed out." } }),
    ),
    "The answer was cut off": midway(""),
    "Nothing is listening": (response) => response.writeHead(502).end(),
  };
  follow(relay, SCRIPT);
  const panel = await paraphrase(extension, DRAFT);
  await expect(status(panel)).toHaveText("2 of 4 sentences reworded");
  for (const [message, reply] of Object.entries(failures)) {
    onParaphrase(relay, reply);
    await button(panel, "Again").click();
    await expect(status(panel)).toContainText(message);
  }
  await claimWriter(relay, undefined);
  await button(panel, "Again").click();
  await expect(status(panel)).toContainText("too old to write");
  expect(relay.paraphrases).toHaveLength(1 + Object.keys(failures).length);
});

test("the real model's rewrite of a draft goes into its text box", async ({ extension }) => {
  test.slow();
  const draft = `🍞 Any ideas?\n\n- ${ITEM}\n- ${STUBBORN}\n\n\`\`\`\nlpstat -t\n\`\`\``;
  const page = await extension.visit(
    "http://localhost/new",
    plainPage(`<textarea>${draft}</textarea>`),
  );
  const panel = await extension.screen("sidepanel", page);
  await page.locator("textarea").selectText();
  await extension.chooseInMenu("paraphrase");
  await expect(status(panel)).toHaveText(/^\d of 3 sentences reworded$/, { timeout: 300_000 });
  const text = await result(panel);
  expect(text).toMatch(/^🍞 Any ideas\?\n\n- .+\n- .+\n\n```\nlpstat -t\n```$/u);
  await button(panel, "Replace in text box").click();
  await expect(panel.getByText("Replaced in the text box.")).toBeVisible();
  await expect(page.locator("textarea")).toHaveValue(text as string);

  await panel.locator(".sentence").nth(1).click();
  await expect(panel.getByRole("region", { name: "Alternatives" })).toHaveText(
    /keeps \d+% of the meaning.*Original|No rewrite kept the meaning/,
  );
});
