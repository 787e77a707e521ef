import type { Report, Tally } from "../page/report";
import { count } from "../verdict/wording";

type Lines = [headline: string, detail?: string];

function leftAlone({ found, scored, waiting }: Tally): string | undefined {
  if (waiting > 0) return `${count(waiting, "post")} still to check.`;
  if (found === scored) return undefined;
  return `${count(found - scored, "post")} left alone: too short, too old, translated or not English prose.`;
}

function describeForum({ tally: whole, profile }: Report): Lines {
  const tally = profile?.tally ?? whole;
  const { scored, flagged } = tally;
  if (whole.found === 0) return ["No posts found on this page"];
  if (scored === 0)
    return [whole.waiting > 0 ? "Checking…" : "No posts to score", leftAlone(tally)];
  const posts = count(scored, "scored post");
  if (profile) {
    return [
      `${flagged} of ${posts} by ${profile.owner} flagged`,
      `Only the ${count(tally.found, "post")} loaded on this page ${tally.found === 1 ? "counts" : "count"}. A count of flags is not proof.`,
    ];
  }
  return [
    flagged > 0 ? `${flagged} of ${posts} flagged` : `No flags in ${posts}`,
    leftAlone(tally),
  ];
}

function describeArticle({ tally }: Report): Lines {
  if (tally.waiting > 0) return ["Checking…"];
  if (tally.scored === 0) return ["The main text could not be scored"];
  return [tally.flagged > 0 ? "The main text is flagged" : "The main text is not flagged"];
}

function describe(report: Report | undefined): Lines {
  switch (report?.state) {
    case "forum":
      return describeForum(report);
    case "article":
      return describeArticle(report);
    case "off":
      return ["Switched off for this site"];
    case "private":
      return ["A private page", "Messages and chat are never sent."];
    case undefined:
      return ["This page is not being checked", "Select any text and right-click to check it."];
  }
}

export function PageSummary({ report }: { report: Report | undefined }) {
  const [headline, detail] = describe(report);
  return (
    <div class="summary">
      <h2>{headline}</h2>
      {detail && <p class="quiet">{detail}</p>}
    </div>
  );
}
