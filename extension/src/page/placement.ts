import { autoUpdate, computePosition, flip, limitShift, offset, shift } from "@floating-ui/dom";

const MARGIN = 12;

/**
 * Keeps a card by its badge: beside the post where there is room, so that the passage can still
 * be read, and otherwise under the badge. Returns the function that stops.
 */
export function keepCardBy(badge: HTMLElement, post: Element, card: HTMLElement): () => void {
  return autoUpdate(badge, card, async () => {
    const { right } = post.getBoundingClientRect();
    const beside = right > 0 && right + card.offsetWidth + 3 * MARGIN < innerWidth;
    const { x, y } = await computePosition(badge, card, {
      strategy: "fixed",
      placement: beside ? "right-start" : "bottom-start",
      middleware: [
        offset(beside ? right - badge.getBoundingClientRect().right + MARGIN : 6),
        !beside && flip({ padding: MARGIN, crossAxis: false }),
        shift({ padding: MARGIN, crossAxis: true, limiter: limitShift({ crossAxis: false }) }),
      ],
    });
    Object.assign(card.style, { left: `${x}px`, top: `${y}px` });
  });
}
