import type { Adapter } from "./adapter";

/** Readers here quote by setting a whole paragraph in italics. */
function isItalicParagraph(node: Element | Text): boolean {
  if (node.nodeName !== "I") return false;
  return [node.previousSibling, node.nextSibling].every(
    (sibling) => !sibling || sibling.nodeName === "P" || !/\w/.test(sibling.textContent ?? ""),
  );
}

export const hackerNews: Adapter = {
  name: "Hacker News",
  recognises: (page) => page.querySelector("#hnmain, tr.athing") !== null,
  bodies: ".commtext, .toptext",
  describe(body) {
    const post = body.closest(".athing, .fatitem") ?? body;
    return {
      author: post.querySelector(".hnuser")?.textContent,
      link: post.querySelector(".age a")?.getAttribute("href"),
      dates: [post.querySelector(".age")?.getAttribute("title")],
    };
  },
  omits: (node) => isItalicParagraph(node) || (node instanceof Element && node.matches(".reply")),
  profileOwner: ({ pathname, searchParams }) =>
    (pathname === "/threads" && searchParams.get("id")) || undefined,
};
