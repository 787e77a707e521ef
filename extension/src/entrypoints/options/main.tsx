import { CorrectionList } from "../../corrections/list";
import { showScreen, Title } from "../../look/screen";
import type { Sensitivity } from "../../server/api";
import { ConnectionStatus, useConnection } from "../../server/status";
import { Choice } from "../../settings/fields";
import { ServerForm } from "../../settings/server-form";
import { saveSettings } from "../../settings/settings";
import { Shortcuts } from "../../settings/shortcuts";
import { SiteList } from "../../settings/site-list";
import { oneIn } from "../../verdict/wording";

const DISPLAYS = {
  highlight: { label: "Highlight", hint: "A badge, and the passage marked." },
  dim: { label: "Highlight and dim", hint: "The post fades until you point at it." },
  fold: { label: "Fold", hint: "Only the badge shows, until you open the post." },
};

showScreen(function Options(configuration) {
  const { settings, policy } = configuration;
  const connection = useConnection();

  function sensitivity(name: Sensitivity, label: string, gist: string) {
    const rate = connection.info?.sensitivities[name];
    const cost = rate ? ` Wrongly flags about ${oneIn(rate)} posts that people write.` : "";
    return { label, hint: gist + cost };
  }

  return (
    <>
      <Title>whowrote options</Title>
      <section class="box stack">
        <h2>Server</h2>
        <ConnectionStatus {...connection} server={settings.server} />
        <ServerForm {...configuration} />
      </section>
      <Choice
        legend="Sensitivity"
        options={{
          strict: sensitivity("strict", "Strict", "Misses the most."),
          balanced: sensitivity("balanced", "Balanced", "The default."),
          sensitive: sensitivity("sensitive", "Sensitive", "Catches the most."),
        }}
        value={settings.sensitivity}
        managed={"sensitivity" in policy}
        onChange={(sensitivity) => saveSettings({ sensitivity })}
      />
      <Choice
        legend="Flagged posts"
        options={DISPLAYS}
        value={settings.flagged}
        managed={"flagged" in policy}
        onChange={(flagged) => saveSettings({ flagged })}
      />
      <SiteList {...configuration} />
      <Shortcuts />
      <CorrectionList />
    </>
  );
});
