/** Moves between flagged posts from wherever the reader is. */

import type { Flag } from "./flag";
import { showNotice } from "./notice";

const topOf = ({ badge }: Flag) => badge.getBoundingClientRect().top;

export function step(all: Flag[], direction: 1 | -1): void {
  const flags = all.filter(({ badge }) => badge.checkVisibility());
  const focused = flags.findIndex(
    (flag) =>
      flag.badge === document.activeElement && topOf(flag) >= 0 && topOf(flag) < innerHeight,
  );
  const ahead = flags.findIndex((flag) => topOf(flag) >= 0);
  const first = ahead < 0 ? flags.length : ahead;
  const index = focused >= 0 ? focused + direction : first + Math.min(direction, 0);
  const flag = flags.at(index % flags.length);
  if (flag) flag.reveal();
  else if (all.length > 0) showNotice("The flagged posts on this page are collapsed.");
  else showNotice("No flagged posts on this page.");
}
