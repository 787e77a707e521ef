/** What Reddit's two layouts share: their addresses. */

export function isRedditInbox({ location }: Document): boolean {
  return (
    /(^|\.)reddit\.com$/.test(location.hostname) &&
    (/^(chat|mod)\./.test(location.hostname) ||
      /^(\/r\/[^/]+(\/about)?)?\/(message|chat|mail|notifications)(\/|$)/.test(location.pathname))
  );
}

export function redditProfileOwner({ pathname }: URL): string | undefined {
  return /^\/u(?:ser)?\/([^/]+)(?:\/(?:overview|comments|submitted))?\/?$/.exec(pathname)?.[1];
}

export function isTranslatedAddress({ location }: Document): boolean {
  return new URLSearchParams(location.search).has("tl");
}
