/** Chromium with the built extension, and no way to any host but the tests' own. */

import { join } from "node:path";
import { type BrowserContext, chromium, expect, type Page } from "@playwright/test";
import { BUILDS, program } from "./paths";
import type { Relay } from "./relay";
import type { Server } from "./server";

export class Extension {
  #pages = new Map<string, string>();

  private constructor(
    readonly context: BrowserContext,
    readonly origin: string,
    /** The first-run page, kept open as a way to the extension's API. */
    readonly welcome: Page,
    private server: Server,
  ) {}

  /** The default server address leads to the relay. With a display, the browser has a window. */
  static async launch(relay: Relay, display?: string): Promise<Extension> {
    const build = join(BUILDS, "chrome-mv3");
    const hosts = `MAP 127.0.0.1:8765 127.0.0.1:${relay.port}, MAP * ~NOTFOUND, EXCLUDE localhost`;
    const context = await chromium.launchPersistentContext("", {
      executablePath: program("chromium", "chromium-browser"),
      headless: !display,
      ...(display && { viewport: null, env: { ...process.env, DISPLAY: display } }),
      ignoreDefaultArgs: ["--disable-extensions"],
      args: [
        `--load-extension=${build}`,
        `--host-resolver-rules=${hosts}`,
        "--no-proxy-server",
        "--disable-gpu",
        "--window-position=0,0",
        "--window-size=1280,900",
      ],
    });
    const isWelcome = (page: Page) => page.url().endsWith("/welcome.html");
    while (!context.pages().some(isWelcome)) await new Promise((done) => setTimeout(done, 100));
    const welcome = context.pages().find(isWelcome) as Page;
    const extension = new Extension(
      context,
      welcome.url().replace("/welcome.html", ""),
      welcome,
      relay.server,
    );
    await context.route(/^https:|^http:\/\/localhost\//, (route) => {
      const body = extension.#pages.get(route.request().url());
      return body
        ? route.fulfill({ body, contentType: "text/html; charset=utf-8" })
        : route.abort();
    });
    return extension;
  }

  /** Opens `html` in a new front tab, under a real site's address. */
  async visit(url: string, html: string, before?: (page: Page) => unknown): Promise<Page> {
    this.#pages.set(url, html);
    const page = await this.context.newPage();
    await before?.(page);
    await page.goto(url, { waitUntil: "domcontentloaded" });
    return page;
  }

  /** The popup and the panel speak of the front tab, so `about` is put in front of them. */
  async screen(name: "popup" | "sidepanel" | "options" | "welcome", about?: Page): Promise<Page> {
    const page = await this.context.newPage();
    await about?.bringToFront();
    await page.goto(`${this.origin}/${name}.html`);
    return page;
  }

  /** Chooses a right-click item in the front tab. `desktop.spec.ts` does it with the real menu. */
  async chooseInMenu(menuItemId: string, click: object = {}): Promise<void> {
    const [worker] = this.context.serviceWorkers();
    await worker.evaluate(
      async (info) => {
        const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
        chrome.contextMenus.onClicked.dispatch(info, tab);
      },
      { menuItemId, ...click },
    );
  }

  /** The page comes to show exactly what the model flags in these texts, each of which it flags. */
  async expectHighlights(page: Page, texts: string[]): Promise<void> {
    const expected = await this.server.highlightsFor(texts);
    await expect.poll(() => page.evaluate(highlightedText)).toEqual(expected);
  }

  async configure(settings: object): Promise<void> {
    await this.welcome.evaluate((values) => chrome.storage.local.set(values), settings);
  }

  stored(area: "local" | "session"): Promise<string> {
    return this.welcome.evaluate(
      async (name) => JSON.stringify(await chrome.storage[name].get()),
      area,
    );
  }

  /** What the toolbar icon shows for the front tab. */
  icon(): Promise<{ text: string; title: string }> {
    return this.welcome.evaluate(async () => {
      const [{ id: tabId }] = await chrome.tabs.query({ active: true, currentWindow: true });
      return {
        text: await chrome.action.getBadgeText({ tabId }),
        title: await chrome.action.getTitle({ tabId }),
      };
    });
  }

  /** Waits until every post in the front tab has been dealt with, and returns the counts. */
  async tally(): Promise<{ found: number; scored: number; flagged: number }> {
    return this.welcome.evaluate(async () => {
      const [{ id }] = await chrome.tabs.query({ active: true, currentWindow: true });
      for (;;) {
        const answer = await chrome.tabs.sendMessage(id, { kind: "report" }).catch(() => {});
        const { waiting, ...tally } = answer?.reply.tally ?? {};
        if (waiting === 0) return tally;
        await new Promise((done) => setTimeout(done, 100));
      }
    });
  }

  async reset(): Promise<void> {
    const others = this.context.pages().filter((page) => page !== this.welcome);
    await Promise.all(others.map((page) => page.close()));
    await this.welcome.evaluate(async () => {
      await chrome.storage.local.clear();
      await chrome.storage.session.clear();
    });
  }
}

/** The text under each highlight, in page order. Runs in the page. */
export function highlightedText(): string[] {
  const ranges = [...(CSS.highlights.get("whowrote") ?? [])].map((bounds) => {
    const range = new Range();
    range.setStart(bounds.startContainer, bounds.startOffset);
    range.setEnd(bounds.endContainer, bounds.endOffset);
    return range;
  });
  if (ranges.some(({ startContainer }) => !startContainer.isConnected)) return ["a removed node"];
  return ranges
    .sort((a, b) => a.compareBoundaryPoints(Range.START_TO_START, b))
    .map((range) => range.toString().replace(/\s+/g, " "));
}
