import controls from "../look/controls.css?inline";
import overlay from "./overlay.css?inline";

/** Clicks and keys in our controls must not open a feed's post or set off a site's shortcuts. */
const CONTAINED_EVENTS = ["click", "dblclick", "keydown", "keyup", "keypress"];

/** An element whose shadow root keeps the site's styles and ours apart. */
export function createHost(name: string): { host: HTMLElement; root: HTMLElement } {
  const host = document.createElement(name);
  const style = document.createElement("style");
  const root = document.createElement("span");
  style.textContent = controls + overlay;
  host.attachShadow({ mode: "open" }).append(style, root);
  for (const type of CONTAINED_EVENTS) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  return { host, root };
}
