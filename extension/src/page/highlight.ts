/** Paints text through the CSS Custom Highlight API, which changes none of the site's nodes. */

let painted: Highlight | undefined;

/** Returns the function that erases these ranges. */
export function highlight(bounds: StaticRangeInit[]): () => void {
  painted ??= new Highlight();
  CSS.highlights.set("whowrote", painted);
  const ranges = bounds.map((bound) => new StaticRange(bound));
  for (const range of ranges) painted.add(range);
  return () => {
    for (const range of ranges) painted?.delete(range);
  };
}
