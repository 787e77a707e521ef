/** What is never sent. A post that is sent shows that the page was read at all. */

import { badges, expect, test } from "./harness/fixtures";
import { discourse, redditNew, redditOld, stackExchange } from "./pages/sites";
import { CHATBOT } from "./pages/texts";
import { comments, paragraph } from "./pages/threads";

const [first, second, third] = CHATBOT;

test("a post from before chatbots is left alone, unless it was edited since", async ({
  extension,
  relay,
}) => {
  const written = "2022-11-29T23:59:59Z";
  const answers = [
    paragraph(first, { written }),
    paragraph(second, { written, edited: "2022-11-30T00:00:00Z" }),
  ];
  await extension.visit(
    stackExchange.url,
    stackExchange.page(answers.map((answer) => stackExchange.post("answer", answer)).join("")),
  );
  expect(await extension.tally()).toEqual({ found: 2, scored: 1, flagged: 1 });
  expect(relay.texts).toEqual([second]);
});

test("what the user is typing is left alone", async ({ extension, relay }) => {
  const editors = `<textarea>${second}</textarea><div class="wmd-preview s-prose">${second}</div>
    <div contenteditable><div class="s-prose js-post-body">${third}</div></div>`;
  const page = await extension.visit(
    stackExchange.url,
    stackExchange.page(stackExchange.post("answer", paragraph(first)) + editors),
  );
  await page.locator("[contenteditable]").pressSequentially("and more");
  await extension.tally();
  expect(relay.texts).toEqual([first]);
});

test("Reddit's machine translations are left alone", async ({ extension, relay }) => {
  await extension.visit(`${redditNew.url}?tl=en`, redditNew.page(comments(third)));
  expect(await extension.tally()).toEqual({ found: 1, scored: 0, flagged: 0 });
  expect(relay.texts).toEqual([]);

  const page = await extension.visit(redditNew.url, redditNew.page(comments(first, second)));
  await extension.expectHighlights(page, [first, second]);
  await page
    .locator("shreddit-overflow-menu")
    .first()
    .evaluate((menu) => menu.setAttribute("rendered-translation-state", "translated"));
  await extension.expectHighlights(page, [second]);
  await expect(badges(page)).toHaveCount(1);
});

const PRIVATE = {
  "Reddit's inbox": [
    "https://old.reddit.com/message/inbox/",
    redditOld.page(
      redditOld.thing("message", paragraph(first)) + redditOld.thing("comment", paragraph(second)),
    ),
  ],
  "Reddit's chat": ["https://www.reddit.com/chat/room/1", redditNew.page(comments(first))],
  "a moderator's message on Stack Exchange": [
    "https://stackoverflow.com/users/message/1",
    stackExchange.page(stackExchange.post("answer", paragraph(first))),
  ],
  "a Discourse message": [
    discourse.url,
    discourse.page(discourse.post(paragraph(first)), "archetype-private_message"),
  ],
} as const;

for (const [name, [url, html]] of Object.entries(PRIVATE)) {
  test(`${name} is never sent`, async ({ extension, relay }) => {
    await extension.configure({ forums: ["http://localhost"] });
    const popup = await extension.screen("popup", await extension.visit(url, html));
    await expect(popup.getByText("Messages and chat are never sent.")).toBeVisible();
    expect(await extension.tally()).toEqual({ found: 1, scored: 0, flagged: 0 });
    expect(relay.texts).toEqual([]);
  });
}

test("a page's script cannot read the key", async ({ extension }) => {
  await extension.configure({ key: "secret" });
  await extension.visit(discourse.url, discourse.page(""));
  const seen = await extension.welcome.evaluate(async () => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true, currentWindow: true });
    const func = async () => [
      await chrome.storage.local.get("key").catch(() => "closed"),
      await chrome.runtime.sendMessage({ kind: "preferences" }),
    ];
    return (await chrome.scripting.executeScript({ target: { tabId }, func }))[0].result;
  });
  expect(seen).toEqual(["closed", { reply: { enabled: false, display: "highlight" } }]);
});
