import { useEffect, useState } from "preact/hooks";
import { showScreen } from "../../look/screen";
import { receiveSelections } from "../../panel/handover";
import { PageTab } from "../../panel/page-tab";
import { Tabs } from "../../panel/tabs";
import { TextTab } from "../../panel/text-tab";
import { ConnectionStatus, useConnection } from "../../server/status";

showScreen(function Panel({ settings }) {
  const [tab, setTab] = useState<"page" | "text">("page");
  const [selection, setSelection] = useState<{ text: string }>();
  const connection = useConnection();

  useEffect(() => {
    void receiveSelections((text) => {
      setSelection({ text });
      setTab("text");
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
          text: { label: "Check text", content: <TextTab selection={selection} /> },
        }}
      />
    </>
  );
});
