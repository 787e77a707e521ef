import { page, post, redditNew } from "./sites";
import { CASUAL, CHATBOT } from "./texts";

export const paragraph = (text: string, details = {}) => post(`<p>${text}</p>`, details);

export const comments = (...texts: string[]) =>
  texts.map((text) => redditNew.comment(paragraph(text))).join("");

/** Two flagged comments, two unflagged ones, and one too short to score. */
export const THREAD = redditNew.page(
  comments(CASUAL[0], CHATBOT[0], "same here", CASUAL[1], CHATBOT[1]),
);

export const FLAGGED_IN_THREAD = [CHATBOT[0], CHATBOT[1]];

export const ARTICLE = page(`
  <nav><a href="/">Home</a> <a href="/about">About this kitchen</a></nav>
  <article><p>${CHATBOT[0]}</p><p>${CHATBOT[2]}</p></article>
  <footer class="footer"><p>Subscribe to the newsletter for more, or write to the editor.</p></footer>`);
