/** What the extension costs a page. Run `npm run bench` in extension/, on a quiet machine. */

import type { BrowserContext, Page } from "@playwright/test";
import type { Extension } from "../browser/harness/chromium";
import { expect, test } from "../browser/harness/fixtures";
import { hasSavedPages, NO_SAVED_PAGES, savedPage } from "../browser/harness/paths";
import { hackerNews, redditNew, redditOld, stackExchange } from "../browser/pages/sites";
import { CASUAL, CHATBOT } from "../browser/pages/texts";
import { paragraph, THREAD } from "../browser/pages/threads";

const RUNS = 3;
const IDLE_MS = 3_000;

/** The saved page, its address, and where a flagged passage is planted: in its first post. */
const PAGES: [string, string, RegExp][] = [
  ["reddit-old/thread-large-2025-12", redditOld.url, /data-type="comment".*?<div class="md">/s],
  ["hackernews/item-large-2026-04", hackerNews.url, /<div class="commtext c00">/],
  ["reddit-new/thread-2026-08", redditNew.url, /<div id="t1_\w+-post-rtjson-content"[^>]*>/],
  ["stackexchange/so-except-pass-2026-03", stackExchange.url, /js-post-body" itemprop="text">/],
];

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds. */
  ts: number;
  dur?: number;
  args?: { data?: { url?: string; message?: string } };
}

async function trace(context: BrowserContext, work: () => Promise<void>): Promise<TraceEvent[]> {
  const devtools = await context.newCDPSession(context.pages()[0] as Page);
  const events: TraceEvent[] = [];
  devtools.on("Tracing.dataCollected", ({ value }) => events.push(...(value as never[])));
  const includedCategories = [
    "devtools.timeline",
    "disabled-by-default-devtools.timeline",
    "v8.execute",
  ];
  await devtools.send("Tracing.start", { traceConfig: { includedCategories } });
  await work();
  await Promise.all([
    new Promise((done) => devtools.once("Tracing.tracingComplete", done)),
    devtools.send("Tracing.end"),
  ]);
  await devtools.detach();
  return events;
}

/** Runs in the page: when it was ready, and when the first highlight was about to be painted. */
function timeFirstHighlight() {
  window.firstHighlight = new Promise((done) => {
    new MutationObserver((_, observer) => {
      if (!CSS.highlights.has("whowrote")) return;
      observer.disconnect();
      const [{ domInteractive }] = performance.getEntriesByType("navigation");
      requestAnimationFrame(() => done(performance.now() - domInteractive));
    }).observe(document, { subtree: true, childList: true });
  });
}

async function load(extension: Extension, url: string, html: string) {
  await extension.reset();
  const page = await extension.visit(url, html, (tab) => tab.addInitScript(timeFirstHighlight));
  return { page, firstMs: await page.evaluate<number>("firstHighlight") };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

for (const [name, url, firstPost] of PAGES) {
  test(name, async ({ extension }) => {
    test.skip(!hasSavedPages, NO_SAVED_PAGES);
    // Dates move forward, so that every post is scored. The first post is brought on screen.
    const html = `${savedPage(name)
      .replace(/<script.*?<\/script>/gs, "")
      .replace(/\b20[012]\d(-\d\d-\d\d)/g, "2025$1")
      .replace(firstPost, (start) => `${start}<p id="planted">${CHATBOT[0]}</p>`)}
      <script>planted.scrollIntoView()</script>`;

    await load(extension, redditNew.url, THREAD);
    const firsts: number[] = [];
    for (let run = 0; run < RUNS; run++) firsts.push((await load(extension, url, html)).firstMs);

    let tally = {};
    const events = await trace(extension.context, async () => {
      const { page } = await load(extension, url, html);
      tally = await extension.tally();
      await page.waitForTimeout(500);
      await page.evaluate(() => console.timeStamp("idle"));
      await page.waitForTimeout(IDLE_MS);
    });
    const idleSince = events.find(({ args }) => args?.data?.message === "idle") as TraceEvent;
    const thread = events.filter(({ pid, tid }) => pid === idleSince.pid && tid === idleSince.tid);
    const ours = thread.filter(({ args }) => args?.data?.url?.includes("/content-scripts/"));
    const result = {
      ...tally,
      firstHighlightMs: Math.round(median(firsts)),
      longestTaskMs: Math.round(longestTask(thread, ours) / 1000),
      callsWhileIdle: ours.filter(({ ts }) => ts > idleSince.ts).length,
    };
    console.log(name, JSON.stringify(result));
    expect(result.longestTaskMs, "the trace must show our script").toBeGreaterThan(0);
    expect.soft(result.firstHighlightMs).toBeLessThan(500);
    expect.soft(result.longestTaskMs).toBeLessThan(50);
    expect.soft(result.callsWhileIdle).toBe(0);
  });
}

/**
 * Our code runs from script events and from promise callbacks, which carry no address. The pages'
 * own scripts are removed, so every callback on the page's thread is counted as ours.
 */
function longestTask(thread: TraceEvent[], ours: TraceEvent[]): number {
  const scripts = thread.filter((event) => ours.includes(event) || event.name === "RunMicrotasks");
  const inside = (inner: TraceEvent, { ts, dur = 0 }: TraceEvent) =>
    inner.ts >= ts && inner.ts + (inner.dur ?? 0) <= ts + dur;
  const outermost = scripts.filter(
    (a) => !scripts.some((b) => (b.dur ?? 0) > (a.dur ?? 0) && inside(a, b)),
  );
  const perTask = thread
    .filter(({ name }) => name === "RunTask")
    .map((task) => outermost.filter((script) => inside(script, task)))
    .map((parts) => parts.reduce((sum, { dur = 0 }) => sum + dur, 0));
  return Math.max(...perTask);
}

test("memory over 2,000 posts of a feed", async ({ extension }) => {
  const [step, kept] = [50, 100];
  const page = await extension.visit("https://www.reddit.com/r/example/", redditNew.page(""));
  const devtools = await extension.context.newCDPSession(page);
  const samples: { posts: number; heapKB: number; nodes: number }[] = [];
  for (let posts = step; posts <= 2_000; posts += step) {
    const cards = Array.from({ length: step }, (_, index) =>
      redditNew.feedCard(
        paragraph(`Post ${posts + index}. ${index % 10 ? CASUAL[1] : CHATBOT[0]}`),
      ),
    );
    // Like the site, the feed drops posts that are far behind.
    await page.evaluate(
      async ([html, limit]) => {
        const feed = document.querySelector("shreddit-app") as Element;
        feed.insertAdjacentHTML("beforeend", html);
        while (feed.children.length > limit) feed.firstElementChild?.remove();
        scrollTo(0, 1e6);
        await new Promise((done) => setTimeout(done, 100));
      },
      [cards.join(""), kept] as const,
    );
    expect((await extension.tally()).scored).toBe(Math.min(posts, kept));
    if (posts % 500 > 0) continue;
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    const { nodes } = await devtools.send("Memory.getDOMCounters");
    samples.push({ posts, heapKB: Math.round(usedSize / 1024), nodes });
  }
  console.table(samples);
  const [first, last] = [samples[0], samples.at(-1)];
  expect(last.heapKB).toBeLessThan(first.heapKB * 1.1);
  expect(last.nodes).toBeLessThan(first.nodes * 1.1);
});
