import { type Adapter, attributeValues } from "./adapter";
import { isRedditInbox, isTranslatedAddress, redditProfileOwner } from "./reddit";

const POST = "shreddit-post, shreddit-comment, shreddit-profile-comment, mod-queue-list-item";
const TRANSLATED = '[rendered-translation-state="translated"], [translation-state="translated"]';

/** Replies sit inside their parent, at a depth that changes with Reddit's releases. */
function own(post: Element, selector: string): Element[] {
  return [...post.querySelectorAll(selector)].filter((match) => match.closest(POST) === post);
}

export const redditNew: Adapter = {
  name: "Reddit",
  recognises: (page) => page.querySelector(`shreddit-app, ${POST}`) !== null,
  bodies: `:is(${POST}) [id$="-rtjson-content"]:not(shreddit-ad-post *, shreddit-comment-tree-ad *)`,
  describe(body) {
    const post = body.closest(POST) ?? body;
    const language = post.getAttribute("post-language") || "en";
    return {
      author:
        post.getAttribute("author") ??
        (post.localName === "shreddit-profile-comment"
          ? redditProfileOwner(new URL(body.ownerDocument.URL))
          : undefined),
      link: post.getAttribute("permalink") ?? post.getAttribute("href"),
      dates: [
        post.getAttribute("created") ?? post.getAttribute("created-timestamp"),
        ...attributeValues(own(post, "faceplate-timeago"), "ts"),
      ],
      translated:
        isTranslatedAddress(body.ownerDocument) ||
        !language.startsWith("en") ||
        own(post, TRANSLATED).length > 0,
    };
  },
  isPrivate: isRedditInbox,
  badgeAnchor(body) {
    // A feed's preview sits in a link that takes no clicks.
    const link = body.closest("a");
    return link?.closest(POST) ? link : body;
  },
  attributes: ["rendered-translation-state", "translation-state", "post-language"],
  profileOwner: redditProfileOwner,
};
