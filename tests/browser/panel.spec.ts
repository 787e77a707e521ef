import { badges, expect, test } from "./harness/fixtures";
import { hackerNews, post, redditNew } from "./pages/sites";
import { CASUAL, CHATBOT } from "./pages/texts";
import { ARTICLE, comments, paragraph, THREAD } from "./pages/threads";

test("the panel lists flagged posts in order, and jumps to each", async ({ extension }) => {
  const gap = '<div style="height: 3000px"></div>';
  const page = await extension.visit(
    redditNew.url,
    redditNew.page(
      comments(CHATBOT[0], CASUAL[0], "same here") +
        gap +
        redditNew.comment(paragraph(CHATBOT[1], { author: "user_two" })),
    ),
  );
  const panel = await extension.screen("sidepanel", page);
  await expect(panel.getByRole("heading", { name: "2 of 3 scored posts flagged" })).toBeVisible();
  await expect(panel.getByText("1 post left alone")).toBeVisible();
  await expect(panel.getByRole("listitem")).toContainText(["user_one", "user_two"]);

  await panel.getByRole("button", { name: "user_two" }).click();
  await expect(badges(page).last()).toBeInViewport();
  await expect(badges(page).last().getByRole("button")).toBeFocused();

  await extension.visit(hackerNews.url, hackerNews.page(hackerNews.comment(post(CASUAL[0]))));
  await expect(panel.getByRole("heading", { name: "No flags in 1 scored post" })).toBeVisible();
});

test("a profile counts its owner's posts, and no one else's", async ({ extension }) => {
  const own = [CHATBOT[0], ...CASUAL, "thanks"].map((text) =>
    redditNew.profileComment(paragraph(text)),
  );
  const page = await extension.visit(
    "https://www.reddit.com/user/user_two/comments/",
    redditNew.page(own.join("") + comments(CHATBOT[1])),
  );
  const panel = await extension.screen("sidepanel", page);
  await expect(
    panel.getByRole("heading", { name: "1 of 3 scored posts by user_two flagged" }),
  ).toBeVisible();
  await expect(panel.getByText("Only the 4 posts loaded")).toBeVisible();
});

test("pasted text is shaded by sentence, or refused in plain words", async ({
  extension,
  server,
}) => {
  const panel = await extension.screen("sidepanel");
  await panel.getByRole("tab", { name: "This page" }).press("ArrowRight");
  const box = panel.getByRole("textbox", { name: "Text to check" });
  const text = `🍞 ${CASUAL[0]}\n\n${CASUAL[1]}\n\n${CHATBOT[0]}`;
  await box.fill(text);
  await box.press("Control+Enter");
  await expect(panel.getByRole("heading", { name: "likely AI-written" })).toBeVisible();
  expect(await panel.locator(".shaded").innerText()).toBe(text);
  const marked = await panel.locator("mark").allInnerTexts();
  expect(marked.length).toBeGreaterThan(1);
  expect(marked.join(" ")).toBe((await server.flaggedIn(text)).join(" ").replace(/\s+/g, " "));

  await box.fill("Too few words.");
  await panel.getByRole("button", { name: "Check", exact: true }).click();
  await expect(panel.getByRole("status")).toHaveText(
    "Not scoredThere is too little text to judge.",
  );
});

test("“Check this page” scores the main text only, and only when asked", async ({
  extension,
  relay,
}) => {
  const page = await extension.visit("http://localhost/blog/bread", ARTICLE);
  const popup = await extension.screen("popup", page);
  const button = popup.getByRole("button", { name: "Check this page" });
  await expect(button).toBeVisible();
  expect(relay.texts).toEqual([]);
  await button.click();
  await extension.expectHighlights(page, [`${CHATBOT[0]}\n\n${CHATBOT[2]}`]);
  await expect(page.getByRole("status")).toContainText(/likely AI-written/i);
  await expect(popup.getByRole("heading", { name: "The main text is flagged" })).toBeVisible();
  expect(relay.texts).toEqual([`${CHATBOT[0]}\n\n${CHATBOT[2]}`]);
});

test("the popup counts the page's flags, and switches its site off", async ({ extension }) => {
  const page = await extension.visit(redditNew.url, THREAD);
  const popup = await extension.screen("popup", page);
  await expect(popup.getByRole("heading", { name: "2 of 4 scored posts flagged" })).toBeVisible();
  await expect(popup.getByRole("status")).toContainText("Connected");
  await popup.getByRole("switch", { name: "Reddit" }).click();
  await extension.expectHighlights(page, []);
  await expect.poll(async () => (await extension.icon()).text).toBe("");
});
