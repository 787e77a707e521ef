import { type Adapter, attributeValues, isoDate } from "./adapter";
import { isRedditInbox, isTranslatedAddress, redditProfileOwner } from "./reddit";

export const redditOld: Adapter = {
  name: "Reddit",
  recognises: (page) => page.querySelector(".sitetable, .thing > .entry") !== null,
  bodies: '.thing:is(.link, .comment):not([data-promoted="true"]) > .entry .usertext-body .md',
  describe(body) {
    const thing = body.closest(".thing") ?? body;
    return {
      author: thing.getAttribute("data-author"),
      link: thing.getAttribute("data-permalink"),
      dates: [
        isoDate(thing.getAttribute("data-timestamp")),
        ...attributeValues(thing.querySelectorAll(":scope > .entry .tagline time"), "datetime"),
      ],
      translated: isTranslatedAddress(body.ownerDocument),
    };
  },
  isPrivate: isRedditInbox,
  profileOwner: redditProfileOwner,
};
