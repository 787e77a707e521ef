/** A code span is the one place where no forum makes links, mentions or markup of a text. */
export function codeSpan(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  const padding = longest > 0 ? " " : "";
  return fence + padding + text.replace(/\s+/g, " ") + padding + fence;
}
