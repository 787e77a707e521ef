/** What the page reader needs to know about a site. A new site is one file that fills this in. */
export interface Adapter {
  name: string;
  /** By the page's markup, since one host can serve several layouts. */
  recognises(page: Document): boolean;
  /** Selects the text of posts. A match inside another match is part of the outer one. */
  bodies: string;
  describe(body: HTMLElement): PostFacts;
  /** Messages and chat. Asked of every page, recognised or not. */
  isPrivate?(page: Document): boolean;
  /** Parts of a body that are not the author's prose, beyond code, quotes and tables. */
  omits?(node: Element | Text): boolean;
  /** The node that the badge goes in front of, if not the body. */
  badgeAnchor?(body: HTMLElement): Element;
  /** Attributes whose change can alter what `describe` says. */
  attributes?: string[];
  /** Whose profile this address shows, if anyone's. */
  profileOwner?(url: URL): string | undefined;
}

export interface PostFacts {
  author?: string | null;
  /** The post's own address, which may be relative. */
  link?: string | null;
  /** When it was written and edited: anything that starts with an ISO date. */
  dates: (string | null | undefined)[];
  translated?: boolean;
}

export function attributeValues(elements: Iterable<Element>, name: string): (string | null)[] {
  return Array.from(elements, (element) => element.getAttribute(name));
}

export function isoDate(milliseconds: string | null): string | null {
  return milliseconds ? new Date(Number(milliseconds)).toJSON() : null;
}
