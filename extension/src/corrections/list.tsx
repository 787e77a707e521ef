import { useEffect, useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { tellEveryTab } from "../messages";
import { count, shorten } from "../verdict/wording";
import {
  asJsonLines,
  clearCorrections,
  listCorrections,
  restoreFlag,
  type SavedCorrection,
} from "./store";

function download(corrections: SavedCorrection[]) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([asJsonLines(corrections)], { type: "application/jsonl" }),
  );
  link.download = "whowrote-corrections.jsonl";
  link.click();
}

async function restore(text: string) {
  await restoreFlag(text);
  await tellEveryTab("restart");
}

export function CorrectionList() {
  const [corrections, setCorrections] = useState<SavedCorrection[]>([]);

  useEffect(() => {
    const load = () => void listCorrections().then(setCorrections);
    load();
    browser.storage.local.onChanged.addListener(load);
  }, []);

  function clear() {
    const posts = count(corrections.length, "saved post");
    if (confirm(`Delete ${posts}? The flags stay hidden.`)) void clearCorrections();
  }

  return (
    <section class="box stack">
      <h2>Flags you marked as wrong</h2>
      <p class="quiet">
        “This is wrong” on a flag hides it and saves the post here, in this browser only. Export the
        list to retrain the model on its mistakes.
      </p>
      {corrections.length === 0 && <p>No saved posts.</p>}
      <ul class="corrections">
        {corrections.map(({ text, url, saved }) => (
          <li class="row" key={text}>
            <div class="grow">
              <p>{shorten(text.replace(/\\(\p{P}|\p{S})/gu, "$1"), 140)}</p>
              <a class="quiet" href={url} target="_blank" rel="noreferrer">
                {new URL(url).hostname}, {new Date(saved).toLocaleDateString()}
              </a>
            </div>
            <button type="button" onClick={() => restore(text)}>
              Restore flag
            </button>
          </li>
        ))}
      </ul>
      {corrections.length > 0 && (
        <div class="row">
          <button type="button" onClick={() => download(corrections)}>
            Export as JSON Lines
          </button>
          <button type="button" onClick={clear}>
            Clear the list
          </button>
        </div>
      )}
    </section>
  );
}
