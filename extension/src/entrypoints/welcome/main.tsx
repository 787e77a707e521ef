import { showScreen, Title } from "../../look/screen";
import { ConnectionStatus, useConnection } from "../../server/status";
import { ServerForm } from "../../settings/server-form";
import { CAUTION } from "../../verdict/wording";

showScreen(function Welcome(configuration) {
  const connection = useConnection();
  return (
    <>
      <Title>Welcome to whowrote</Title>
      <p>
        It highlights likely AI-written passages on forums and leaves every other post alone. Posts
        go only to your own server.
      </p>
      <section class="box stack">
        <h2>{connection.info && !connection.problem ? "You are all set" : "Your server"}</h2>
        <ConnectionStatus {...connection} server={configuration.settings.server} />
        <details>
          <summary>Use a team’s server</summary>
          <ServerForm {...configuration} />
        </details>
      </section>
      <section class="box stack">
        <h2>What to do next</h2>
        <ul class="steps">
          <li>Read Reddit, Stack Exchange or Hacker News. Reload any tabs that were open.</li>
          <li>
            A flagged passage <mark>looks like this</mark>. The badge above it says why.
          </li>
          <li>On any other page, right-click and choose “Check this text” or “Check this page”.</li>
          <li>To reword a draft, select it, right-click and choose “Paraphrase”.</li>
          <li>Pin the toolbar icon. It counts flags, and switches on a Discourse forum.</li>
        </ul>
        <p class="quiet">{CAUTION}</p>
        <p>
          <a href="/options.html">All options</a>
        </p>
      </section>
    </>
  );
});
