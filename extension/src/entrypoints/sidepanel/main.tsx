import { useEffect, useState } from "preact/hooks";
import { showScreen } from "../../look/screen";
import { type Handover, receiveSelections } from "../../panel/handover";
import { PageTab } from "../../panel/page-tab";
import { Tabs } from "../../panel/tabs";
import { TextTab } from "../../panel/text-tab";
import { ParaphraseTab } from "../../paraphrase/tab";
import { ConnectionStatus, useConnection } from "../../server/status";
import { StoryTab } from "../../story/tab";

showScreen(function Panel({ settings }) {
  const [tab, setTab] = useState<"page" | "story" | Handover["tab"]>("page");
  const [selections, setSelections] = useState<{ [tab in Handover["tab"]]?: Handover }>({});
  const connection = useConnection();

  useEffect(() => {
    void receiveSelections((handover) => {
      setSelections((others) => ({ ...others, [handover.tab]: handover }));
      setTab(handover.tab);
    });
  }, []);

  return (
    <>
      <h1 class="unseen">whowrote</h1>
      {connection.problem && <ConnectionStatus {...connection} server={settings.server} />}
      <Tabs
        selected={tab}
        onSelect={setTab}
        tabs={{
          page: { label: "This page", content: <PageTab /> },
          text: { label: "Check text", content: <TextTab selection={selections.text} /> },
          paraphrase: {
            label: "Paraphrase",
            content: (
              <ParaphraseTab
                selection={selections.paraphrase}
                connection={connection}
                server={settings.server}
              />
            ),
          },
          story: {
            label: "Story",
            content: <StoryTab connection={connection} server={settings.server} />,
          },
        }}
      />
    </>
  );
});
