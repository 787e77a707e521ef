/** Finds posts as they arrive and change, with one observer and no timer while the page is still. */

import type { Adapter } from "../sites/adapter";

/** Sites insert a batch of posts in many steps; this gathers them into one. */
const SETTLE_MS = 60;

export interface PostEvents {
  /** The known body that holds this node, if any. */
  bodyOf(node: Node): HTMLElement | undefined;
  /** A body is new, or its contents have changed. */
  touched(body: HTMLElement): void;
  /** The page has changed, so posts and badges may have left it. */
  settled(): void;
}

export function bodiesIn(root: Element, { bodies }: Adapter): HTMLElement[] {
  return [root as HTMLElement, ...root.querySelectorAll<HTMLElement>(bodies)].filter(
    (body) => body.matches(bodies) && !body.parentElement?.closest(bodies),
  );
}

const isOurs = (node: Node) => node.nodeName.startsWith("WHOWROTE-");

export function findPosts(adapter: Adapter, events: PostEvents, signal: AbortSignal): void {
  const added = new Set<Element>([document.documentElement]);
  const changed = new Set<HTMLElement>();
  let timer: number | undefined;

  function settle() {
    timer = undefined;
    for (const root of added) {
      if (root.isConnected) for (const body of bodiesIn(root, adapter)) changed.add(body);
    }
    for (const body of changed) if (body.isConnected) events.touched(body);
    added.clear();
    changed.clear();
    events.settled();
  }

  const observer = new MutationObserver((records) => {
    for (const { type, target, addedNodes, removedNodes } of records) {
      const nodes = [...addedNodes, ...removedNodes];
      const body = nodes.length > 0 && nodes.every(isOurs) ? undefined : events.bodyOf(target);
      if (body) changed.add(body);
      else for (const node of addedNodes) if (node instanceof Element) added.add(node);
      // A clock or a vote count that ticks is only text, and is no reason to look again.
      if (body || type === "attributes" || nodes.some((node) => node instanceof Element)) {
        timer ??= window.setTimeout(settle, SETTLE_MS);
      }
    }
  });
  observer.observe(document.documentElement, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["contenteditable", ...(adapter.attributes ?? [])],
  });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(timer);
  });
  settle();
}
