import { describe, expect, test } from "vitest";
import { bodiesIn } from "../../extension/src/page/finder";
import { Prose } from "../../extension/src/page/prose";
import type { Adapter } from "../../extension/src/sites/adapter";
import { adapterFor } from "../../extension/src/sites/adapters";
import { discourse } from "../../extension/src/sites/discourse";
import { eligibilityOn } from "../../extension/src/sites/eligibility";
import { siteOf } from "../../extension/src/sites/hosts";
import { hasSavedPages, NO_SAVED_PAGES, savedPage } from "../browser/harness/paths";
import { THREAD } from "../browser/pages/threads";
import { parse } from "./dom";

test("a site is known by its whole domain", () => {
  const hosts = ["old.reddit.com", "askubuntu.com", "notreddit.com", "reddit.com.example.org"];
  expect(hosts.map(siteOf)).toEqual(["reddit", "stackexchange", undefined, undefined]);
});

test.each<[string, (page: Document) => void]>([
  ["Chrome", (page) => page.documentElement.classList.add("translated-ltr")],
  ["Firefox", (page) => page.documentElement.setAttribute("lang", "de")],
  ["Edge", (page) => page.querySelector("p")?.setAttribute("_msttexthash", "1")],
])("a page that %s has translated is left alone", (_, translate) => {
  const page = parse(THREAD);
  const isEligible = eligibilityOn(page);
  const body = page.querySelector(".md") as HTMLElement;
  expect(isEligible(body, { dates: [] })).toBe(true);
  translate(page);
  expect(isEligible(body, { dates: [] })).toBe(false);
});

describe("saved pages of the real sites", { timeout: 120_000 }, () => {
  test.for<[string, string, number]>([
    ["reddit-new/thread-2026-08", "Reddit", 25],
    ["reddit-new/feed-2026-08", "Reddit", 9],
    ["reddit-new/selfpost-cooking-2026-03", "Reddit", 1],
    ["reddit-new/linkpost-2026-03", "Reddit", 0],
    ["reddit-old/thread-2026-08", "Reddit", 186],
    ["reddit-old/front-2026-08", "Reddit", 0],
    ["reddit-old/thread-large-2025-12", "Reddit", 196],
    // The question, its answers and their comments.
    ["stackexchange/so-except-pass-2026-03", "Stack Exchange", 1 + 19 + 22],
    ["stackexchange/so-coroutines-2026-03", "Stack Exchange", 1 + 2 + 3],
    ["stackexchange/askubuntu-backup-2026-03", "Stack Exchange", 1 + 21 + 34],
    ["stackexchange/electronics-2025-12", "Stack Exchange", 1 + 4 + 17],
    ["hackernews/item-large-2026-04", "Hacker News", 1 + 564],
    ["hackernews/item-2022-12", "Hacker News", 237],
    ["hackernews/item-quotes-2022-12", "Hacker News", 35],
    // Saved before the forum's scripts ran, so there are no posts yet.
    ["discourse/rust-users-2026-03", "Discourse", 0],
    ["discourse/obsidian-2026-03", "Discourse", 0],
  ])("%s: %s, %i posts, each with a date", ([name, site, posts], { skip }) => {
    skip(!hasSavedPages, NO_SAVED_PAGES);
    const page = parse(savedPage(name));
    const adapter = adapterFor(page) as Adapter;
    const bodies = bodiesIn(page.body, adapter);
    expect([adapter.name, bodies.length]).toEqual([site, posts]);
    const undated = bodies.filter(
      (body) => !/\d{4}-\d\d-\d\d/.test(adapter.describe(body).dates.join()),
    );
    expect(undated.map((body) => body.textContent.slice(0, 60))).toEqual([]);
  });

  test.for(["rust-users", "docker", "obsidian", "straightdope"])(
    "Discourse's own markup on %s yields prose without quotations",
    (name, { skip }) => {
      skip(!hasSavedPages, NO_SAVED_PAGES);
      const page = parse(savedPage(`discourse/${name}-2026-03`));
      const preloaded = page.querySelector("#data-preloaded")?.getAttribute("data-preloaded") ?? "";
      const [, topic] =
        Object.entries<string>(JSON.parse(preloaded)).find(([key]) => /^topic_\d/.test(key)) ?? [];
      const texts = JSON.parse(topic ?? "").post_stream.posts.map(({ cooked }) => {
        page.body.innerHTML = cooked;
        const { text } = new Prose(page.body, discourse.omits);
        for (const quote of page.querySelectorAll("aside blockquote p")) {
          expect(text).not.toContain(new Prose(quote).text);
        }
        return text;
      });
      expect(texts.join(" ").length).toBeGreaterThan(500);
    },
  );
});
