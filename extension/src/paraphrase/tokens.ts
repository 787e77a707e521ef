/**
 * Words and marks, each with the space before it, so that they join back into the text.
 * With spaces as tokens of their own, a diff would line those up and miss the words.
 */
export function tokensOf(text: string): string[] {
  return text.match(/\s*(?:[\p{L}\p{M}\p{N}'’]+|\S|$)/gu)?.filter(Boolean) ?? [];
}
