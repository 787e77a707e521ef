/** A short message at the foot of the page, in answer to something that the user did. */

import { render } from "preact";
import { Mark } from "../look/mark";
import { createHost } from "./host";
import { schemeAround } from "./theme";

const SHOWN_MS = 8_000;

export function hideNotice(): void {
  document.querySelector("whowrote-notice")?.remove();
}

export function showNotice(message: string, action?: { label: string; act(): void }): void {
  hideNotice();
  const { host, root } = createHost("whowrote-notice");
  document.body.append(host);
  const colorScheme = schemeAround(host);
  const draw = (text: string) =>
    render(
      <div class="notice surface" popover="manual" style={{ colorScheme }}>
        <Mark />
        <p role="status">{text}</p>
        {action && (
          <button
            type="button"
            onClick={() => {
              host.remove();
              action.act();
            }}
          >
            {action.label}
          </button>
        )}
        <button type="button" class="close" aria-label="Close" onClick={() => host.remove()}>
          ×
        </button>
      </div>,
      root,
    );
  // Screen readers announce a status only when it changes after it has appeared.
  draw("");
  root.querySelector("div")?.showPopover();
  requestAnimationFrame(() => draw(message));

  const expire = () => {
    if (host.matches(":hover, :focus-within")) setTimeout(expire, SHOWN_MS);
    else host.remove();
  };
  setTimeout(expire, SHOWN_MS);
}
