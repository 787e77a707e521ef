/** What a page tells the popup and the side panel about itself. */

import type { Verdict } from "../server/api";

export interface Tally {
  /** Posts on the page now. */
  found: number;
  scored: number;
  flagged: number;
  waiting: number;
}

export interface FlaggedPost {
  id: number;
  verdict: Verdict;
  author?: string;
  excerpt: string;
}

export interface Report {
  origin: string;
  state: "forum" | "article" | "off" | "private";
  tally: Tally;
  /** On a profile, the tally of its owner's posts, without other people's replies. */
  profile?: { owner: string; tally: Tally };
  /** In reading order. */
  flagged: FlaggedPost[];
}

export interface Counted {
  state: "waiting" | "skipped" | "scored";
  flag?: unknown;
}

export function tallyOf(posts: Counted[]): Tally {
  return {
    found: posts.length,
    scored: posts.filter(({ state }) => state === "scored").length,
    flagged: posts.filter(({ flag }) => flag).length,
    waiting: posts.filter(({ state }) => state === "waiting").length,
  };
}
