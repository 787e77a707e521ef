import { browser } from "wxt/browser";
import { showScreen, Title } from "../../look/screen";
import type { Report } from "../../page/report";
import { useActivePage } from "../../panel/active-page";
import { CheckPageButton } from "../../panel/check-page";
import { openPanel } from "../../panel/open";
import { PageSummary } from "../../panel/summary";
import { ConnectionStatus, useConnection } from "../../server/status";
import { Switch } from "../../settings/fields";
import { addForum, removeForum } from "../../settings/forums";
import { SiteSwitch } from "../../settings/site-list";
import type { Configuration } from "../../settings/use-settings";
import { siteOf } from "../../sites/hosts";

function ThisSite({ report, settings, policy }: Configuration & { report: Report }) {
  const { hostname, origin } = new URL(report.origin);
  const site = siteOf(hostname);
  if (site) return <SiteSwitch site={site} settings={settings} policy={policy} />;
  return (
    <Switch
      label={hostname}
      on={report.state !== "off"}
      // An administrator can list a forum, but only the user can give the browser's permission.
      managed={"forums" in policy && (report.state !== "off" || !settings.forums.includes(origin))}
      onChange={(on) => (on ? addForum(settings, origin) : removeForum(settings, origin))}
    />
  );
}

showScreen(function Popup(configuration) {
  const connection = useConnection();
  const page = useActivePage();
  const report = page?.report;
  return (
    <>
      <Title>whowrote</Title>
      {page && <PageSummary report={report} />}
      {page && <CheckPageButton page={page} />}
      {(report?.state === "forum" || report?.state === "off") && (
        <ThisSite report={report} {...configuration} />
      )}
      <ConnectionStatus {...connection} server={configuration.settings.server} />
      <div class="row even">
        <button
          type="button"
          onClick={() => page && openPanel(page.windowId).then(() => window.close())}
        >
          Open side panel
        </button>
        <button
          type="button"
          onClick={() => browser.runtime.openOptionsPage().then(() => window.close())}
        >
          Options
        </button>
      </div>
    </>
  );
});
