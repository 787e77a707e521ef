import { type Adapter, attributeValues, type PostFacts } from "./adapter";
import { siteOf } from "./hosts";

const COMMENT = '[itemprop="comment"], li.comment';
const POST = ".question, .answer";
/** The later ones keep a redesigned page working when the site renames its own classes. */
const BODY = `.js-post-body, .comment-copy, :is(${POST}) .s-prose, [itemprop="text"]`;
const PREVIEW = ".wmd-preview, .s-editor, .js-editor";

function describeComment(comment: Element): PostFacts {
  const id = /\d+$/.exec(comment.id)?.[0];
  return {
    author: comment.querySelector(".comment-user")?.textContent,
    link: id && `/posts/comments/${id}`,
    dates: [comment.querySelector(".relativetime-clean, time[title]")?.getAttribute("title")],
  };
}

function describePost(post: Element): PostFacts {
  const answer = post.getAttribute("data-answerid");
  const question = post.getAttribute("data-questionid");
  return {
    author: post.getAttribute("data-author-username"),
    link: answer ? `/a/${answer}` : question && `/q/${question}`,
    dates: [
      ...attributeValues(post.querySelectorAll(".post-signature .relativetime"), "title"),
      ...attributeValues(post.querySelectorAll('time[itemprop="dateCreated"]'), "datetime"),
    ],
  };
}

export const stackExchange: Adapter = {
  name: "Stack Exchange",
  recognises: (page) =>
    siteOf(page.location.hostname) === "stackexchange" ||
    page.querySelector('body.unified-theme, .js-post-body, .s-prose[itemprop="text"]') !== null,
  bodies: `:is(${BODY}):not(${PREVIEW}, :is(${PREVIEW}) *)`,
  describe(body) {
    const comment = body.closest(COMMENT);
    return comment ? describeComment(comment) : describePost(body.closest(POST) ?? body);
  },
  // Chat, private Teams, and messages between moderators and users.
  isPrivate: ({ location }) =>
    siteOf(location.hostname) === "stackexchange" &&
    (location.hostname.startsWith("chat.") ||
      /^\/(c|admin|users\/messages?)\//.test(location.pathname)),
  omits: (node) => node instanceof Element && node.matches(".s-notice, .snippet, .diff-delete"),
};
