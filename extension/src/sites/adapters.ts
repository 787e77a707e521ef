import type { Adapter } from "./adapter";
import { discourse } from "./discourse";
import { hackerNews } from "./hackernews";
import { redditNew } from "./reddit-new";
import { redditOld } from "./reddit-old";
import { stackExchange } from "./stackexchange";

const ADAPTERS = [discourse, redditNew, redditOld, stackExchange, hackerNews];

export function adapterFor(page: Document): Adapter | undefined {
  return ADAPTERS.find((adapter) => adapter.recognises(page));
}

export function isPrivatePage(page: Document): boolean {
  return ADAPTERS.some((adapter) => adapter.isPrivate?.(page));
}
