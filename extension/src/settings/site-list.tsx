import { useEffect, useState } from "preact/hooks";
import { parseAddress } from "../server/address";
import { SITE_IDS, SITES, type Site, siteOf } from "../sites/hosts";
import { Managed, Switch } from "./fields";
import { addForum, allowedForums, removeForum } from "./forums";
import { requestHost } from "./permissions";
import { saveSettings } from "./settings";
import type { Configuration } from "./use-settings";

export function SiteSwitch({ site, settings, policy }: Configuration & { site: Site }) {
  return (
    <Switch
      label={SITES[site].label}
      on={settings[site]}
      managed={site in policy}
      onChange={(on) => saveSettings({ [site]: on })}
    />
  );
}

export function SiteList(configuration: Configuration) {
  return (
    <section class="box stack">
      <h2>Sites</h2>
      {SITE_IDS.map((site) => (
        <SiteSwitch key={site} site={site} {...configuration} />
      ))}
      <Forums {...configuration} />
    </section>
  );
}

function Forums({ settings, policy }: Configuration) {
  const [typed, setTyped] = useState("");
  const [error, setError] = useState("");
  const [allowed, setAllowed] = useState(settings.forums);
  const managed = "forums" in policy;

  useEffect(() => void allowedForums(settings).then(setAllowed), [settings]);

  async function add(event: Event) {
    event.preventDefault();
    const url = URL.parse(parseAddress(typed) ?? "");
    if (!url) return setError("Enter the forum’s address, such as forum.example.org.");
    if (siteOf(url.hostname)) return setError("That site has its own switch above.");
    if (!(await addForum(settings, url.origin))) {
      return setError(`The browser has not allowed whowrote to read ${url.host}.`);
    }
    setAllowed(await allowedForums({ ...settings, forums: [...settings.forums, url.origin] }));
    setTyped("");
    return setError("");
  }

  async function allow(forum: string) {
    if (await requestHost(forum)) setAllowed([...allowed, forum]);
  }

  return (
    <>
      <h3 class="divided">
        Discourse forums <Managed when={managed} />
      </h3>
      {settings.forums.map((forum) => (
        <div class="row" key={forum}>
          <span class="grow">{forum}</span>
          {!allowed.includes(forum) && (
            <button type="button" aria-label={`Allow ${forum}`} onClick={() => allow(forum)}>
              Allow
            </button>
          )}
          {!managed && (
            <button
              type="button"
              aria-label={`Remove ${forum}`}
              onClick={() => removeForum(settings, forum)}
            >
              Remove
            </button>
          )}
        </div>
      ))}
      {!managed && (
        <form class="row" onSubmit={add}>
          <input
            class="grow"
            type="text"
            inputMode="url"
            aria-label="Forum to add"
            placeholder="forum.example.org"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <button type="submit">Add forum</button>
        </form>
      )}
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
