import { ARTICLE_SCRIPT, inject } from "../toolbar/inject";
import type { ActivePage } from "./active-page";

export function CheckPageButton({ page }: { page: ActivePage }) {
  if (!page.reachable || (page.report && page.report.state !== "article")) return null;
  return (
    <button type="button" class="primary" onClick={() => inject(page.tabId, ARTICLE_SCRIPT)}>
      Check this page
    </button>
  );
}
