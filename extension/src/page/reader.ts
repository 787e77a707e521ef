/** Takes each post on a page from its text to its flag, and keeps the two in step. */

import { askBackground } from "../messages";
import { isFlagged } from "../server/api";
import type { Problem } from "../server/problem";
import type { Scored } from "../server/scoring";
import type { Display } from "../settings/settings";
import type { Adapter, PostFacts } from "../sites/adapter";
import { EDITABLE } from "../sites/eligibility";
import { findPosts } from "./finder";
import { Flag } from "./flag";
import { showNotice } from "./notice";
import { Prose } from "./prose";
import { Queue } from "./queue";
import { type Counted, type Report, tallyOf } from "./report";

/** Small batches put the first highlight up early and keep each task short. */
const BATCH_POSTS = 16;
const BATCH_CHARACTERS = 4_000;

/** An unflagged post keeps no text and no result, so a long feed stays light. */
interface Post extends Counted {
  author?: string;
  flag?: Flag;
}

export interface ReaderOptions {
  adapter: Adapter;
  display: Display;
  isEligible(body: Element, facts: PostFacts): boolean;
  signal: AbortSignal;
  onResult?(result: Scored): void;
  onProblem?(problem: Problem): void;
}

export class Reader {
  #posts = new Map<HTMLElement, Post>();
  #queue: Queue;
  #announced = "";

  constructor(private options: ReaderOptions) {
    const { adapter, signal } = options;
    this.#queue = new Queue((bodies) => this.#score(bodies), signal);
    signal.addEventListener("abort", () => {
      for (const body of this.#posts.keys()) this.#forget(body);
    });
    // Going back to a cached page resets the toolbar's count.
    window.addEventListener("pageshow", () => this.#announce(true), { signal });
    findPosts(
      adapter,
      {
        bodyOf: (node) => this.#bodyOf(node),
        touched: (body) => this.read(body),
        settled: () => this.#tidy(),
      },
      signal,
    );
  }

  /** Queues a new or changed post. A flag stays up only while its text is the same. */
  read(body: HTMLElement): void {
    const flag = this.#posts.get(body)?.flag;
    const prose = flag && this.#proseOf(body);
    if (prose && prose.text === flag.text) {
      flag.paint(prose);
      return;
    }
    flag?.remove();
    this.#posts.set(body, { state: "waiting" });
    this.#queue.add(body);
  }

  resume(): void {
    this.#queue.resume();
  }

  /** In reading order. */
  flags(): Flag[] {
    return [...this.#posts.values()]
      .flatMap(({ flag }) => flag ?? [])
      .sort((a, b) =>
        a.body.compareDocumentPosition(b.body) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
      );
  }

  /** Whatever its age, since the reader asked for it. */
  firstPost(): string | undefined {
    const { bodies, omits } = this.options.adapter;
    const body = [...document.querySelectorAll<HTMLElement>(bodies)].find(
      (each) => this.#posts.has(each) && !each.closest(EDITABLE),
    );
    return body && new Prose(body, omits).text;
  }

  report(): Omit<Report, "origin" | "state"> {
    const posts = [...this.#posts.values()];
    const owner = this.options.adapter.profileOwner?.(new URL(location.href));
    const owned = posts.filter(({ author }) => author?.toLowerCase() === owner?.toLowerCase());
    return {
      tally: tallyOf(posts),
      profile: owner ? { owner, tally: tallyOf(owned) } : undefined,
      flagged: this.flags().map((flag) => ({
        ...flag.summary(),
        author: this.#posts.get(flag.body)?.author,
      })),
    };
  }

  #bodyOf(node: Node): HTMLElement | undefined {
    for (let at: Node | null = node; at; at = at.parentNode) {
      if (this.#posts.has(at as HTMLElement)) return at as HTMLElement;
    }
    return undefined;
  }

  #isEligible(body: HTMLElement): boolean {
    const { adapter, isEligible } = this.options;
    return body.isConnected && isEligible(body, adapter.describe(body));
  }

  /** Undefined for a post that is left alone. */
  #proseOf(body: HTMLElement): Prose | undefined {
    return this.#isEligible(body) ? new Prose(body, this.options.adapter.omits) : undefined;
  }

  async #score(bodies: Iterable<HTMLElement>): Promise<{ retryAt: number } | undefined> {
    const batch: { body: HTMLElement; post: Post; text: string }[] = [];
    let [posts, characters] = [0, 0];
    for (const body of bodies) {
      const post = this.#posts.get(body) as Post;
      const text = this.#proseOf(body)?.text;
      post.author = this.options.adapter.describe(body).author?.trim();
      if (text) batch.push({ body, post, text });
      else post.state = "skipped";
      characters += text?.length ?? 0;
      if (++posts >= BATCH_POSTS || characters >= BATCH_CHARACTERS) break;
    }

    const texts = batch.map(({ text }) => text);
    const outcome = await askBackground("score", { texts, explain: false }).catch(() => undefined);
    if (this.options.signal.aborted) return undefined;
    if (!outcome?.value) {
      if (outcome) this.options.onProblem?.(outcome.problem);
      return { retryAt: outcome?.problem.retryAt ?? 0 };
    }
    for (const [index, { body, post, text }] of batch.entries()) {
      // A post that changed in the meantime has a new record, and is back in the queue.
      if (this.#posts.get(body) === post)
        this.#show(body, post, text, outcome.value[index] as Scored);
    }
    this.#announce();
    return undefined;
  }

  #show(body: HTMLElement, post: Post, text: string, scored: Scored): void {
    const { adapter, display, onResult } = this.options;
    post.state = scored.detection.verdict === "not_scored" ? "skipped" : "scored";
    onResult?.(scored);
    if (!isFlagged(scored.detection) || scored.dismissed) return;
    const prose = this.#proseOf(body);
    if (prose?.text !== text) return;
    post.flag = new Flag({
      body,
      adapter,
      prose,
      scored,
      display,
      onDismissed: () => this.#dismissed(body, post, text),
    });
  }

  #dismissed(body: HTMLElement, post: Post, text: string): void {
    post.flag?.remove();
    post.flag = undefined;
    this.#announce();
    showNotice("Flag hidden. The post is saved in whowrote’s options.", {
      label: "Undo",
      act: async () => {
        await askBackground("restore", text);
        if (this.#posts.has(body)) this.read(body);
      },
    });
  }

  #tidy(): void {
    for (const [body, post] of this.#posts) {
      if (!body.isConnected) this.#forget(body);
      else if (post.flag && !this.#isEligible(body)) this.read(body);
      else post.flag?.place();
    }
    this.#announce();
  }

  #forget(body: HTMLElement): void {
    this.#posts.get(body)?.flag?.remove();
    this.#posts.delete(body);
    this.#queue.remove(body);
  }

  #announce(always = false): void {
    const tally = tallyOf([...this.#posts.values()]);
    const state = JSON.stringify([tally, location.href]);
    if (state === this.#announced && !always) return;
    this.#announced = state;
    askBackground("counted", tally.flagged).catch(() => {});
  }
}
