/** A post's rendered text as Markdown for the server, with the way back to the page's nodes. */

import { EDITABLE } from "../sites/eligibility";
import { codeSpan } from "../verdict/code-span";
import { textNodes } from "./text-nodes";

const OMITTED = `pre, blockquote, table, aside, script, style, noscript, template, svg, math, button,
  select, iframe, video, audio, [hidden], [aria-hidden="true"], [class*="MathJax"], mjx-container,
  .math-container, .katex, whowrote-badge, whowrote-notice, ${EDITABLE}`;
const BLOCK = `p, div, li, ul, ol, dl, dt, dd, h1, h2, h3, h4, h5, h6, hr, section, article, header,
  footer, details, summary, figure, figcaption, pre, blockquote, table, tr, td, aside`;

/** Markdown's inline syntax. An underscore inside a word is none, nor is a lone ampersand. */
const SYNTAX = /[\\`*[\]<|~]|&(?=#?\w+;|#?\w*$)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** What would make a line a heading, a list item or a rule. */
const LINE_SYNTAX = /^[#+=:-]|(?<=^\d*)[.)]/;
/** Left as it is, for the server to recognise and drop. */
const PLAIN_URL = /^\(?https?:\/\/[^\\`*[\]<]+$/;

const SEPARATORS = ["", " ", "\n", "\n\n"] as const;
const [NONE, SPACE, LINE, PARAGRAPH] = [0, 1, 2, 3] as const;
type Gap = 0 | 1 | 2 | 3;

/** Characters that stand both in the text and, at `offset`, in a node. */
interface Piece {
  node: Text;
  offset: number;
  characters: string;
  /** In code points of the text. */
  start: number;
  end: number;
  /** Pieces of one run have nothing omitted between them, so one range can cover them. */
  run: number;
  /** Inline code, which is highlighted whole or not at all. */
  whole?: boolean;
}

/** The offset in the piece's node of a position in the text. */
function offsetAt(piece: Piece, position: number): number {
  const before = [...piece.characters].slice(0, Math.max(0, position - piece.start));
  return piece.offset + before.join("").length;
}

export interface Span {
  start: number;
  end: number;
}

export class Prose {
  text = "";
  #pieces: Piece[] = [];
  #length = 0;
  #run = 0;
  #gap: Gap = PARAGRAPH;
  /** The line so far is empty or all digits, where more characters mean something. */
  #lineIsOpen = true;
  #inQuotedLine = false;
  #omits: (node: Element | Text) => boolean;

  constructor(body: Element, omits: (node: Element | Text) => boolean = () => false) {
    this.#omits = omits;
    this.#readChildren(body);
  }

  /** Where a span of the text lies in the page. Static ranges cost the page nothing to keep. */
  ranges({ start, end }: Span): StaticRangeInit[] {
    const runs = new Map<number, StaticRangeInit>();
    for (const piece of this.#pieces) {
      if (piece.end <= start || piece.start >= end) continue;
      const startOffset = offsetAt(piece, piece.whole ? 0 : start);
      const endOffset = offsetAt(piece, piece.whole ? Infinity : end);
      const opening = runs.get(piece.run) ?? { startContainer: piece.node, startOffset };
      runs.set(piece.run, { ...opening, endContainer: piece.node, endOffset });
    }
    return [...runs.values()];
  }

  /** A span as the page shows it, on one line. */
  quote(span: Span): string {
    const parts = this.ranges(span).map((bounds) => {
      const range = (bounds.startContainer.ownerDocument as Document).createRange();
      range.setStart(bounds.startContainer, bounds.startOffset);
      range.setEnd(bounds.endContainer, bounds.endOffset);
      return range.toString();
    });
    return parts.join(" ").replace(/\s+/g, " ");
  }

  #readChildren(parent: Element): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Element) this.#readElement(node);
      else if (node instanceof Text && this.#omits(node)) this.#separate(SPACE, true);
      else if (node instanceof Text) this.#readText(node);
    }
  }

  #readElement(element: Element): void {
    const isBlock = element.matches(BLOCK);
    if (isBlock) this.#separate(PARAGRAPH, true);
    if (element.matches(OMITTED) || this.#omits(element)) this.#separate(SPACE, true);
    else if (element.localName === "br") this.#separate(LINE, true);
    else if (element.localName === "code") this.#readCode(element);
    else this.#readChildren(element);
    if (isBlock) this.#separate(PARAGRAPH, true);
  }

  #readText(node: Text): void {
    for (const { 0: token, index } of node.data.matchAll(/\s+|\S+/g)) {
      // Sites without block quotes mark a quotation with ">" at the start of a line.
      if (this.#gap >= LINE && token.startsWith(">")) this.#inQuotedLine = true;
      if (this.#inQuotedLine) return;
      if (/^\s/.test(token)) this.#separate(SPACE);
      else this.#readWord(node, index, token);
    }
  }

  #readWord(node: Text, offset: number, word: string): void {
    this.#writeGap();
    const escapes = new Set(this.#lineIsOpen ? [word.search(LINE_SYNTAX)] : []);
    if (!PLAIN_URL.test(word)) for (const { index } of word.matchAll(SYNTAX)) escapes.add(index);
    escapes.delete(-1);
    let from = 0;
    for (const index of [...escapes].sort((a, b) => a - b)) {
      this.#writePiece(node, offset + from, word.slice(from, index));
      this.#write("\\");
      from = index;
    }
    this.#writePiece(node, offset + from, word.slice(from));
    this.#lineIsOpen &&= /^\d+$/.test(word);
  }

  #readCode(element: Element): void {
    const nodes = textNodes(element);
    const code = nodes
      .map((node) => node.data)
      .join("")
      .trim();
    if (this.#inQuotedLine || !code || nodes.some(this.#omits)) {
      this.#separate(SPACE, true);
      return;
    }
    // Two spans side by side would join their backticks.
    if (this.text.endsWith("`")) this.#separate(SPACE);
    this.#writeGap();
    const start = this.#length;
    this.#write(codeSpan(code));
    for (const node of nodes) {
      const end = this.#length;
      this.#pieces.push({
        node,
        offset: 0,
        characters: node.data,
        start,
        end,
        run: this.#run,
        whole: true,
      });
    }
    this.#lineIsOpen = false;
  }

  #separate(gap: Gap, endsRun = false): void {
    if (gap > this.#gap) this.#gap = gap;
    if (gap >= LINE) this.#inQuotedLine = false;
    if (endsRun) this.#run += 1;
  }

  #writeGap(): void {
    if (this.text) this.#write(SEPARATORS[this.#gap]);
    if (this.#gap !== NONE) this.#lineIsOpen = this.#gap >= LINE;
    this.#gap = NONE;
  }

  #writePiece(node: Text, offset: number, characters: string): void {
    if (!characters) return;
    const start = this.#length;
    this.#write(characters);
    this.#pieces.push({ node, offset, characters, start, end: this.#length, run: this.#run });
  }

  #write(characters: string): void {
    this.text += characters;
    this.#length += [...characters].length;
  }
}
