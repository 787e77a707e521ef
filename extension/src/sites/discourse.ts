import { type Adapter, attributeValues, isoDate } from "./adapter";

const recognises = (page: Document) =>
  page.querySelector('meta[name="generator"][content^="Discourse"]') !== null;

export const discourse: Adapter = {
  name: "Discourse",
  recognises,
  // Whispers are notes between staff. Embedded posts repeat a reply that is elsewhere on the page.
  bodies: ".topic-post:not(.whisper, .post--whisper) article .cooked:not(.embedded-posts *)",
  describe(body) {
    const post = body.closest("article") ?? body;
    return {
      author: post.querySelector(".names a[data-user-card]")?.getAttribute("data-user-card"),
      link: post.querySelector("a.post-date")?.getAttribute("href"),
      dates: attributeValues(post.querySelectorAll(".relative-date"), "data-time").map(isoDate),
      translated: post.querySelector(".post-language") !== null,
    };
  },
  isPrivate: (page) =>
    recognises(page) &&
    (page.body.classList.contains("archetype-private_message") ||
      /\/(chat|u\/[^/]+\/messages)(\/|$)/.test(page.location.pathname)),
  omits: (node) =>
    node instanceof Element &&
    node.matches(".cooked-selection-barrier, a.anchor, .lightbox-wrapper, .poll"),
};
