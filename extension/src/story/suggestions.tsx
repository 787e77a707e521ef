import { useState } from "preact/hooks";
import { browser } from "wxt/browser";
import { askTab } from "../messages";
import { fetchAnchors } from "../server/client";
import { attempt, explainProblem } from "../server/problem";
import { loadSettings } from "../settings/settings";

interface SuggestionsProps {
  title: string;
  chosen: string[];
  onChoose(anchor: string): void;
}

const LONGEST_POST = 10_000;

async function openPost(): Promise<string | undefined> {
  const [tab] = await browser.tabs.query({ active: true, currentWindow: true });
  return tab?.id === undefined ? undefined : askTab(tab.id, "firstPost");
}

/** Nothing is sent until one of the two buttons is pressed, and then only to the user's server. */
export function Suggestions({ title, chosen, onChoose }: SuggestionsProps) {
  const [found, setFound] = useState<string[]>([]);
  const [note, setNote] = useState("");

  async function suggest(text: string | undefined, whenEmpty: string) {
    setFound([]);
    setNote(text?.trim() ? "Looking…" : whenEmpty);
    if (!text?.trim()) return;
    const source = text.slice(0, LONGEST_POST).toWellFormed();
    const { value, problem } = await attempt(async () =>
      fetchAnchors(await loadSettings(), source),
    );
    setFound(value ?? []);
    if (problem) setNote(`${explainProblem(problem).title}.`);
    else setNote(value.length > 0 ? "" : "No key phrases there.");
  }

  return (
    <div class="row words">
      <span class="quiet">Suggest from</span>
      <button type="button" onClick={() => suggest(title, "Enter a title first.")}>
        the title
      </button>
      <button type="button" onClick={async () => suggest(await openPost(), "No post is open.")}>
        the open post
      </button>
      <p class="quiet suggested" aria-live="polite">
        {note}
      </p>
      {found
        .filter((anchor) => !chosen.includes(anchor))
        .map((anchor) => (
          <button
            type="button"
            class="suggestion"
            key={anchor}
            aria-label={`Add ${anchor}`}
            onClick={() => onChoose(anchor)}
          >
            + {anchor}
          </button>
        ))}
    </div>
  );
}
