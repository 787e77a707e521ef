/** Whether the site is light or dark here, whatever the system prefers: light text means dark. */
export function schemeAround(host: HTMLElement): "light" | "dark" {
  // Mixing in oklab makes the browser state any colour's lightness, from 0 to 1, first.
  const { color } = getComputedStyle(host);
  host.style.outlineColor = `color-mix(in oklab, ${color}, ${color})`;
  const lightness = Number(/[\d.]+/.exec(getComputedStyle(host).outlineColor)?.[0]);
  return lightness > 0.66 ? "dark" : "light";
}
