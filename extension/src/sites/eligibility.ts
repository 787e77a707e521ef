/** Which posts are left alone, on any site. */

import type { PostFacts } from "./adapter";
import { isPrivatePage } from "./adapters";

/** The day ChatGPT was released. A flag on anything older is all but certain to be false. */
const FIRST_DAY = "2022-11-30";

export const EDITABLE = '[contenteditable]:not([contenteditable="false"]), textarea';

export function predatesChatbots({ dates }: PostFacts): boolean {
  const days = dates.flatMap((date) => date?.match(/^\d{4}-\d\d-\d\d/) ?? []);
  return days.length > 0 && days.every((day) => day < FIRST_DAY);
}

const languageOf = (page: Document) => page.documentElement.lang.split("-")[0];

/**
 * Returns the test for a page, which remembers the language that the page arrived in:
 * Firefox's translator changes it, where Chrome's adds a class and Edge's an attribute.
 */
export function eligibilityOn(page: Document): (body: Element, facts: PostFacts) => boolean {
  const original = languageOf(page);
  const browserTranslated = (body: Element) =>
    page.documentElement.matches(".translated-ltr, .translated-rtl") ||
    (original !== "" && languageOf(page) !== original) ||
    body.matches("[_msttexthash], :has([_msttexthash])");

  return (body, facts) =>
    !facts.translated &&
    !predatesChatbots(facts) &&
    !body.closest(EDITABLE) &&
    !browserTranslated(body) &&
    !isPrivatePage(page);
}
