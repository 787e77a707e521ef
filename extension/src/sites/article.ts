/** "Check this page": the main text that Readability finds, treated as one post. */

import { Readability } from "@mozilla/readability";
import { textNodes } from "../page/text-nodes";
import type { Adapter } from "./adapter";

const INDEX = "data-whowrote-index";
/** Readability keeps these on short pages. */
const FURNITURE = "nav, footer";

/** Readability rebuilds what it reads, so it gets a copy whose text is numbered. */
function mainText(page: Document): Text[] {
  const copy = page.cloneNode(true) as Document;
  for (const [index, node] of textNodes(copy.body).entries()) {
    if (!node.data.trim()) continue;
    const marker = copy.createElement("span");
    marker.setAttribute(INDEX, String(index));
    node.replaceWith(marker);
    marker.append(node);
  }
  const content = new Readability(copy, { serializer: (node) => node as Element }).parse()?.content;
  const live = textNodes(page.body);
  return [...(content?.querySelectorAll(`[${INDEX}]`) ?? [])]
    .map((marker) => Number(marker.getAttribute(INDEX)))
    .sort((a, b) => a - b)
    .flatMap((index) => live[index] ?? [])
    .filter((node) => !node.parentElement?.closest(FURNITURE));
}

export function findArticle(page: Document): { body: HTMLElement; adapter: Adapter } | undefined {
  const nodes = mainText(page);
  const [first, last] = [nodes[0], nodes.at(-1)];
  let body = first?.parentElement;
  while (body && !body.contains(last ?? null)) body = body.parentElement;
  if (!first || !body) return undefined;

  const kept = new WeakSet(nodes);
  const opening = first.parentElement?.closest("p, h1, h2, h3, h4, ul, ol, table, div");
  return {
    body,
    adapter: {
      name: "Article",
      recognises: () => true,
      bodies: ":not(*)",
      describe: () => ({ dates: [] }),
      omits: (node) => node instanceof Text && node.data.trim() !== "" && !kept.has(node),
      badgeAnchor: (main) => opening ?? main,
    },
  };
}
