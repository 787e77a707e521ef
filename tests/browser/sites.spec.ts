import { badges, expect, openCard, test } from "./harness/fixtures";
import { discourse, hackerNews, post, redditNew, redditOld, stackExchange } from "./pages/sites";
import { CASUAL, CHATBOT } from "./pages/texts";
import { paragraph, THREAD } from "./pages/threads";

const [first, second, third] = CHATBOT;

test("new Reddit: a post, and a reply inside an unflagged comment", async ({ extension }) => {
  const reply = redditNew.comment(paragraph(second));
  const page = await extension.visit(
    redditNew.url,
    redditNew.page(
      redditNew.post(paragraph(first)) + redditNew.comment(paragraph(CASUAL[0]), reply),
    ),
  );
  await extension.expectHighlights(page, [first, second]);
  expect(await extension.tally()).toEqual({ found: 3, scored: 3, flagged: 2 });
  await expect(badges(page).first()).toHaveAttribute("data-verdict", /^(likely|partly)_ai$/);
  await expect.poll(() => extension.icon()).toEqual({ text: "2", title: "whowrote" });
});

test("new Reddit: a feed's badge takes clicks, through a shadow root's slot", async ({
  extension,
}) => {
  const shadow = `<script>
    for (const host of document.querySelectorAll("shreddit-post-text-body"))
      host.attachShadow({ mode: "open" }).innerHTML = '<slot name="text-body"></slot>';
    document.querySelector("article").onclick = () => (location.hash = "opened");
  </script>`;
  const url = "https://www.reddit.com/r/example/";
  const page = await extension.visit(
    url,
    redditNew.page(redditNew.feedCard(paragraph(first)) + shadow),
  );
  await openCard(page);
  expect(page.url()).toBe(url);
});

test("old Reddit is known by its markup, on any Reddit host", async ({ extension, relay }) => {
  const reply = redditOld.thing("comment", paragraph(second));
  const things =
    redditOld.thing("link", paragraph(first)) +
    redditOld.thing("comment", paragraph(CASUAL[0]), reply);
  const page = await extension.visit(redditNew.url, redditOld.page(things, `<p>${third}</p>`));
  await extension.expectHighlights(page, [first, second]);
  await extension.tally();
  expect(relay.texts).toEqual([first, CASUAL[0], second]);
});

test("the mod queue, in both of Reddit's layouts", async ({ extension }) => {
  const old = await extension.visit(
    "https://old.reddit.com/r/example/about/modqueue",
    redditOld.page(redditOld.thing("comment", paragraph(first))),
  );
  await extension.expectHighlights(old, [first]);
  const current = await extension.visit(
    "https://www.reddit.com/mod/queue",
    redditNew.page(
      `<mod-queue-list-item>${redditNew.post(paragraph(second))}</mod-queue-list-item>`,
    ),
  );
  await extension.expectHighlights(current, [second]);
});

test("Stack Overflow: an answer around its code, and both comment layouts", async ({
  extension,
  relay,
}) => {
  const split = first.indexOf(" Furthermore");
  const [before, after] = [first.slice(0, split), first.slice(split + 1)];
  const answer = post(`<p>${before}</p><pre><code>feed(starter)</code></pre><p>${after}</p>`);
  const replies = stackExchange.comment(post(second)) + stackExchange.followUp(post(third));
  const page = await extension.visit(
    stackExchange.url,
    stackExchange.page(
      stackExchange.post("question", paragraph(CASUAL[1])) +
        stackExchange.post("answer", answer, replies),
    ),
  );
  await extension.expectHighlights(page, [`${before}\n\n${after}`, second, third]);
  expect(relay.texts.join()).not.toContain("feed(starter)");
});

test("a review queue on another Stack Exchange site, filled after the page", async ({
  extension,
}) => {
  const page = await extension.visit(
    "https://askubuntu.com/review/late-answers/1",
    stackExchange.page(""),
  );
  expect((await extension.tally()).found).toBe(0);
  const task = stackExchange.post("answer", paragraph(first));
  await page.locator("#posts").evaluate((posts, html) => (posts.innerHTML = html), task);
  await extension.expectHighlights(page, [first]);
});

test("Hacker News: a bare first paragraph counts, and quotations do not", async ({
  extension,
  relay,
}) => {
  const rows = [first, `&gt; ${second}<p>${CASUAL[0]}`, `<i>${third}</i><p>${CASUAL[1]}`];
  const page = await extension.visit(
    hackerNews.url,
    hackerNews.page(rows.map((html) => hackerNews.comment(post(html))).join("")),
  );
  await extension.expectHighlights(page, [first]);
  await extension.tally();
  expect(relay.texts).toEqual([first, ...CASUAL]);
});

test("Discourse is read only while it is switched on", async ({ extension, relay }) => {
  const quoting = post(`<aside class="quote"><p>${second}</p></aside><p>${CASUAL[0]}</p>`);
  const topic = discourse.page(discourse.post(paragraph(first)) + discourse.post(quoting));
  const page = await extension.visit(discourse.url, topic);
  const popup = await extension.screen("popup", page);
  await expect(popup.getByRole("heading", { name: "Switched off" })).toBeVisible();
  expect(relay.texts).toEqual([]);

  await popup.getByRole("switch", { name: "localhost" }).click();
  await extension.expectHighlights(page, [first]);
  await page.reload();
  await extension.expectHighlights(page, [first]);
  expect(relay.texts.join()).not.toContain(second);

  await popup.getByRole("switch", { name: "localhost", checked: true }).click();
  await extension.expectHighlights(page, []);
  await expect(badges(page)).toHaveCount(0);
});

test("a highlight starts on the right letter after emoji and markup", async ({
  extension,
  relay,
}) => {
  const marked = first
    .replace("consistency", "<em>consistency</em>")
    .replace("regular feeding", '<a href="/x"><b>regular</b>\n feeding</a>');
  const html = `<p>🍞🍞 ${CASUAL[0]} 👩‍🍳 *sigh* [1] <code>a_b</code>.</p><p>${CASUAL[1]}</p><p>${marked}</p>`;
  const page = await extension.visit(redditNew.url, redditNew.page(redditNew.comment(post(html))));
  await expect(badges(page)).toHaveCount(1);
  await extension.expectHighlights(page, relay.texts);
  expect(relay.texts[0]).toMatch(/^🍞🍞 .* \\\*sigh\\\* .*`a_b`/u);
});

test("the site's nodes are as they were, apart from the badges", async ({ extension }) => {
  const page = await extension.visit(redditNew.url, THREAD);
  await expect(badges(page)).toHaveCount(2);
  const [now, served] = await page.evaluate(
    (html) =>
      [document, new DOMParser().parseFromString(html, "text/html")].map(({ documentElement }) =>
        documentElement.outerHTML.replace(/<whowrote-badge[^>]*><\/whowrote-badge>/g, ""),
      ),
    THREAD,
  );
  expect(now).toBe(served);
});
