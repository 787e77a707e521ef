/** Everything that a flagged post gets: its highlight, and the one node that we add beside it. */

import { render } from "preact";
import type { Scored } from "../server/scoring";
import type { Display } from "../settings/settings";
import type { Adapter } from "../sites/adapter";
import { shorten } from "../verdict/wording";
import { Badge } from "./badge";
import { highlight } from "./highlight";
import { createHost } from "./host";
import type { Prose } from "./prose";
import type { FlaggedPost } from "./report";

interface FlagOptions {
  body: HTMLElement;
  adapter: Adapter;
  prose: Prose;
  scored: Scored;
  display: Display;
  onDismissed(): void;
}

let lastId = 0;

export class Flag {
  readonly id = ++lastId;
  readonly body: HTMLElement;
  readonly badge: HTMLElement;
  #root: HTMLElement;
  #adapter: Adapter;
  #scored: Scored;
  #prose: Prose;
  #excerpt: string;
  #erase = () => {};

  constructor({ body, adapter, prose, scored, display, onDismissed }: FlagOptions) {
    this.body = body;
    this.#adapter = adapter;
    this.#scored = scored;
    this.#prose = prose;
    const [first] = scored.detection.passages;
    this.#excerpt = first ? shorten(prose.quote(first), 160) : "";
    ({ host: this.badge, root: this.#root } = createHost("whowrote-badge"));
    this.badge.dataset.verdict = scored.detection.verdict;
    render(
      <Badge
        host={this.badge}
        display={display}
        scored={scored}
        prose={() => this.#prose}
        link={() => linkTo(adapter.describe(body).link)}
        onDismissed={onDismissed}
      />,
      this.#root,
    );
    this.paint(prose);
    this.place();
  }

  get text(): string {
    return this.#prose.text;
  }

  /** Highlights the same text again after the site has rebuilt its nodes. */
  paint(prose: Prose): void {
    this.#prose = prose;
    this.#erase();
    this.#erase = highlight(this.#scored.detection.passages.flatMap((span) => prose.ranges(span)));
  }

  /** Puts the badge in front of the post, again if the site has dropped it. */
  place(): void {
    const anchor = this.#adapter.badgeAnchor?.(this.body) ?? this.body;
    if (this.badge.parentNode === anchor.parentNode) return;
    // A site that copies its markup copies the badge too, as an empty shell.
    const previous = anchor.previousElementSibling;
    if (previous?.localName === this.badge.localName && !previous.shadowRoot) previous.remove();
    // Among a shadow host's children, only those that a slot takes are shown.
    if (anchor.slot) this.badge.slot = anchor.slot;
    anchor.before(this.badge);
  }

  /** Scrolls to the post and gives its badge the keyboard. */
  reveal(): void {
    let shown: HTMLElement = this.badge;
    while (!shown.checkVisibility() && shown.parentElement) shown = shown.parentElement;
    shown.scrollIntoView({ block: "center", behavior: "instant" });
    this.#root.querySelector("button")?.focus({ preventScroll: true, focusVisible: true });
  }

  summary(): FlaggedPost {
    return { id: this.id, verdict: this.#scored.detection.verdict, excerpt: this.#excerpt };
  }

  remove(): void {
    this.#erase();
    render(null, this.#root);
    this.badge.remove();
  }
}

/** The page supplies the link, so anything but a web address gives way to the page's own. */
function linkTo(link: string | null | undefined): string {
  const url = URL.parse(link ?? "", location.href);
  return url && /^https?:$/.test(url.protocol) ? url.href : location.href;
}
