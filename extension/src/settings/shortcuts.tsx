import { useEffect, useState } from "preact/hooks";
import { type Browser, browser } from "wxt/browser";

type Firefox = { openShortcutSettings(): Promise<void> };

function changeShortcuts() {
  return import.meta.env.FIREFOX
    ? (browser.commands as unknown as Firefox).openShortcutSettings()
    : browser.tabs.create({ url: "chrome://extensions/shortcuts" });
}

export function Shortcuts() {
  const [commands, setCommands] = useState<Browser.commands.Command[]>([]);
  useEffect(() => void browser.commands.getAll().then(setCommands), []);
  return (
    <section class="box stack">
      <h2>Keyboard shortcuts</h2>
      {commands
        .filter(({ description }) => description)
        .sort((a, b) => (a.shortcut ?? "").localeCompare(b.shortcut ?? ""))
        .map(({ name, description, shortcut }) => (
          <p class="row" key={name}>
            <span class="grow">{description}</span>
            {shortcut ? <kbd>{shortcut}</kbd> : <span class="quiet">Not set</span>}
          </p>
        ))}
      <div class="row">
        <button type="button" onClick={changeShortcuts}>
          Change shortcuts
        </button>
      </div>
    </section>
  );
}
