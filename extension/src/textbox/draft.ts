/** What a rich-text editor holds, as Markdown, with the way back to its nodes. */

import { codeSpan } from "../verdict/code-span";
import type { Layout, Run, Span } from "./edits";

/** Characters that stand both in the text and, from `offset`, in a node. */
interface NodeRun extends Run {
  node: Text;
  offset: number;
}

/** What a rewrite must leave where it is: a break, a link, code, a quote or a picture. */
interface Fixed extends Span {
  element?: Element;
  isListMark?: boolean;
}

const WHOLE = `a[href], code, pre, img, blockquote, table, h1, h2, h3, h4, h5, h6,
  [contenteditable="false"]`;

export class Draft implements Layout {
  text = "";
  readonly fixed: Fixed[] = [];
  readonly runs: NodeRun[] = [];
  #plainLook: string;
  /** Written only once more text follows. */
  #gap = "";
  #listMark = "";
  #space?: [node: Text, offset: number];

  constructor(editor: Element) {
    this.#plainLook = lookOf(editor);
    this.#readChildren(editor);
  }

  /** The text that a range covers. A link or code that it touches counts whole. */
  spanOf(range: Range): Span | undefined {
    const parts: Span[] = this.fixed.filter(
      ({ element }) => element && range.intersectsNode(element) && !onlyBorders(range, element),
    );
    for (const { node, offset, start, end } of this.runs) {
      if (!range.intersectsNode(node)) continue;
      const from = node === range.startContainer ? start + range.startOffset - offset : start;
      const to = node === range.endContainer ? start + range.endOffset - offset : end;
      parts.push({ start: Math.max(start, from), end: Math.min(end, to) });
    }
    const covered = parts.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
    const [first, last] = [covered[0], covered.at(-1)];
    if (!first || !last) return undefined;
    const mark = this.fixed.find(({ end, isListMark }) => isListMark && end === first.start);
    return { start: (mark ?? first).start, end: last.end };
  }

  /** Where a span of ordinary text lies. An empty one lies after the character before it. */
  rangeOf({ start, end }: Span): StaticRangeInit | undefined {
    const last = this.runs.find((run) => run.start < end && end <= run.end);
    const first = start < end ? this.runs.findLast((run) => run.start <= start) : last;
    if (!first || !last) return undefined;
    return {
      startContainer: first.node,
      startOffset: first.offset + start - first.start,
      endContainer: last.node,
      endOffset: last.offset + end - last.start,
    };
  }

  #readChildren(parent: Element): void {
    for (const node of parent.childNodes) {
      if (node instanceof Text) this.#readText(node, parent);
      else if (node instanceof Element) this.#readElement(node);
    }
  }

  #readElement(element: Element): void {
    const { display } = getComputedStyle(element);
    if (display === "none") return;
    const isBlock = !/^(inline|contents|ruby)/.test(display);
    if (isBlock) this.#gap = "\n\n";
    if (element.localName === "li") this.#listMark = element.matches("ol > li") ? "1. " : "- ";
    if (element.localName === "br") {
      this.#breakLine();
    } else if (element.matches(WHOLE)) {
      this.#writeGap();
      this.#writeFixed(markdownOf(element, isBlock), { element });
    } else {
      this.#readChildren(element);
    }
    if (isBlock) [this.#gap, this.#listMark] = ["\n\n", ""];
  }

  #readText(node: Text, parent: Element): void {
    const collapses = getComputedStyle(parent).whiteSpaceCollapse === "collapse";
    const tokens = collapses ? /([ \t\r\n]+)|[^ \t\r\n]+/g : /\n|[^\n]+/g;
    for (const { 0: token, 1: space, index } of node.data.matchAll(tokens)) {
      if (space) {
        this.#space ??= [node, index];
      } else if (token === "\n") {
        this.#breakLine();
      } else {
        this.#writeGap();
        // Browsers swap spaces and no-break spaces as they please while one types.
        this.#writeRun(node, index, token.replaceAll("\u00a0", " "));
      }
    }
  }

  #breakLine(): void {
    this.#gap = this.#gap ? "\n\n" : "\n";
  }

  #writeGap(): void {
    if (this.text && this.#gap) this.#writeFixed(this.#gap);
    else if (this.text && this.#space) this.#writeRun(...this.#space, " ");
    if (this.#listMark) this.#writeFixed(this.#listMark, { isListMark: true });
    [this.#gap, this.#listMark, this.#space] = ["", "", undefined];
  }

  #writeFixed(characters: string, facts?: Omit<Fixed, keyof Span>): void {
    const start = this.text.length;
    this.text += characters;
    this.fixed.push({ start, end: this.text.length, ...facts });
  }

  #writeRun(node: Text, offset: number, characters: string): void {
    const start = this.text.length;
    this.text += characters;
    const last = this.runs.at(-1);
    if (last?.node === node && last.end === start && last.offset + start - last.start === offset) {
      last.end = this.text.length;
    } else {
      const isStressed = lookOf(node.parentElement as Element) !== this.#plainLook;
      this.runs.push({ node, offset, start, end: this.text.length, isStressed });
    }
  }
}

function lookOf(element: Element): string {
  const { fontWeight, fontStyle, textDecorationLine } = getComputedStyle(element);
  return `${fontWeight} ${fontStyle} ${textDecorationLine}`;
}

/** In a form that the server does not reword. */
function markdownOf(element: Element, isBlock: boolean): string {
  const content = element.getAttribute("alt") ?? element.textContent;
  const label = content.replace(/\s+/g, " ").trim() || "picture";
  const address = element.getAttribute("href");
  if (address)
    return label === address ? label : `[${label.replace(/[\\[\]]/g, "\\$&")}](${address})`;
  if (element.localName === "blockquote") return `> ${label}`;
  if (/^h\d$/.test(element.localName)) return `# ${label}`;
  return isBlock ? `\`\`\`\n${content}\n\`\`\`` : codeSpan(label);
}

/** A selection often ends just inside the next element, with none of its text. */
function onlyBorders(range: Range, element: Element): boolean {
  const inside = new Range();
  inside.selectNodeContents(element);
  if (element.contains(range.startContainer)) {
    inside.setStart(range.startContainer, range.startOffset);
  }
  if (element.contains(range.endContainer)) inside.setEnd(range.endContainer, range.endOffset);
  return element.textContent !== "" && inside.toString() === "";
}
