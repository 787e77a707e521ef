import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Mark } from "../look/mark";
import type { Display } from "../settings/settings";
import { VERDICTS } from "../verdict/wording";
import { Card, type CardProps } from "./card";
import { keepCardBy } from "./placement";
import { schemeAround } from "./theme";

type BadgeProps = Omit<CardProps, "onClose"> & { host: HTMLElement; display: Display };

export function Badge({ host, display, ...post }: BadgeProps) {
  const [open, setOpen] = useState(false);
  const [folded, setFolded] = useState(display === "fold");
  const button = useRef<HTMLButtonElement>(null);
  const card = useRef<HTMLDivElement>(null);
  const verdict = VERDICTS[post.scored.detection.verdict];

  useLayoutEffect(() => {
    host.dataset.display = display === "fold" && !folded ? "highlight" : display;
  }, [host, display, folded]);

  useLayoutEffect(() => {
    if (!open || !button.current || !card.current) return undefined;
    card.current.style.colorScheme = schemeAround(host);
    card.current.focus({ preventScroll: true });
    return keepCardBy(button.current, host.nextElementSibling ?? host, card.current);
  }, [host, open]);

  return (
    <>
      <button
        type="button"
        class="badge"
        ref={button}
        popovertarget="card"
        aria-haspopup="dialog"
        aria-expanded={open}
      >
        <Mark />
        {verdict}
      </button>
      <div
        id="card"
        class="card surface"
        ref={card}
        popover="auto"
        role="dialog"
        aria-label={`${verdict}: details`}
        tabIndex={-1}
        onBeforeToggle={({ currentTarget }) => {
          if (currentTarget.matches(":focus-within"))
            button.current?.focus({ preventScroll: true });
        }}
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {open && <Card {...post} onClose={() => card.current?.hidePopover()} />}
      </div>
      {display === "fold" && (
        <button type="button" class="unfold" onClick={() => setFolded(!folded)}>
          {folded ? "Show post" : "Fold post"}
        </button>
      )}
    </>
  );
}
