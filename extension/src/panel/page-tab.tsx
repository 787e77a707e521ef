import { Mark } from "../look/mark";
import { askTab } from "../messages";
import { CAUTION, VERDICTS } from "../verdict/wording";
import { useActivePage } from "./active-page";
import { CheckPageButton } from "./check-page";
import { PageSummary } from "./summary";

export function PageTab() {
  const page = useActivePage();
  if (!page) return null;
  const flagged = page.report?.flagged ?? [];
  return (
    <>
      <PageSummary report={page.report} />
      <CheckPageButton page={page} />
      {flagged.length > 0 && (
        <>
          <ul class="posts" aria-label="Flagged posts">
            {flagged.map(({ id, verdict, author, excerpt }) => (
              <li key={id}>
                <button type="button" onClick={() => askTab(page.tabId, "jump", id)}>
                  <span class="row">
                    <Mark />
                    <strong class="grow">{VERDICTS[verdict]}</strong>
                    <span class="quiet">{author}</span>
                  </span>
                  {excerpt}
                </button>
              </li>
            ))}
          </ul>
          <p class="quiet">{CAUTION}</p>
        </>
      )}
    </>
  );
}
