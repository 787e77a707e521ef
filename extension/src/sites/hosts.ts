/** The sites that are checked without being asked for. Each has one switch. */
export const SITES = {
  reddit: { label: "Reddit", domains: ["reddit.com"] },
  stackexchange: {
    label: "Stack Overflow and Stack Exchange",
    domains: [
      "stackoverflow.com",
      "stackexchange.com",
      "superuser.com",
      "serverfault.com",
      "askubuntu.com",
      "mathoverflow.net",
      "stackapps.com",
    ],
  },
  hackernews: { label: "Hacker News", domains: ["news.ycombinator.com"] },
};

export type Site = keyof typeof SITES;

export const SITE_IDS = Object.keys(SITES) as Site[];

export function siteOf(hostname: string): Site | undefined {
  return SITE_IDS.find((site) =>
    SITES[site].domains.some((domain) => `.${hostname}`.endsWith(`.${domain}`)),
  );
}
