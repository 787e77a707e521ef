import { useState } from "preact/hooks";
import { isUnencrypted, parseAddress } from "../server/address";
import { fetchInfo, type Target } from "../server/client";
import { checkConnection } from "../server/connection";
import { attempt, type Problem } from "../server/problem";
import { ProblemStatus } from "../server/status";
import { Managed } from "./fields";
import { releaseHostIfUnused, requestHost } from "./permissions";
import { saveSettings } from "./settings";
import type { Configuration } from "./use-settings";

/** The address may be right, and the server only away for now. */
const PASSING: Problem["kind"][] = ["unreachable", "busy", "slow"];

/** Saves an address and a key once they work, so that a typing slip never receives a post. */
export function ServerForm({ settings, policy }: Configuration) {
  const [address, setAddress] = useState(settings.server);
  const [key, setKey] = useState(settings.key);
  const [state, setState] = useState<"editing" | "testing" | "saved" | Problem>("editing");
  const server = parseAddress(policy.server ?? address);
  const target = server && { server, key: policy.key ?? key.trim() };

  async function save({ server, key }: Target) {
    await saveSettings({
      ...(policy.server === undefined && { server }),
      ...(policy.key === undefined && { key }),
    });
    await releaseHostIfUnused(settings.server);
    await checkConnection();
    setAddress(server);
    setState("saved");
  }

  async function connect(event: Event) {
    event.preventDefault();
    if (!target) return setState({ kind: "bad_address", server: address });
    setState("testing");
    if (!(await requestHost(target.server))) {
      return setState({ kind: "permission", server: target.server });
    }
    const { problem } = await attempt(() => fetchInfo(target));
    return problem ? setState(problem) : save(target);
  }

  function editAddress(typed: string) {
    // One server's key is never offered to another.
    if (key === settings.key) setKey("");
    setAddress(typed);
    setState("editing");
  }

  return (
    <form class="stack" onSubmit={connect}>
      <label class="field">
        Address
        <Managed when={policy.server !== undefined} />
        <input
          type="text"
          inputMode="url"
          spellcheck={false}
          required
          value={policy.server ?? address}
          disabled={policy.server !== undefined}
          onInput={(event) => editAddress(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        Key
        <Managed when={policy.key !== undefined} />
        <input
          type="password"
          autocomplete="off"
          placeholder={policy.key === undefined ? "Only if the server asks for one" : ""}
          value={policy.key === undefined ? key : ""}
          disabled={policy.key !== undefined}
          onInput={(event) => {
            setKey(event.currentTarget.value);
            setState("editing");
          }}
        />
      </label>
      {server && isUnencrypted(server) && (
        <p class="quiet">Over http://, anyone on the network can read the key and the posts.</p>
      )}
      <div class="row">
        <button type="submit" class="primary">
          Connect
        </button>
        <span class="quiet" role="status">
          {state === "testing" && "Testing…"}
          {state === "saved" && "Saved."}
        </span>
      </div>
      {typeof state === "object" && (
        <div role="alert">
          <ProblemStatus problem={state}>
            {target && PASSING.includes(state.kind) && (
              <button type="button" onClick={() => save(target)}>
                Save anyway
              </button>
            )}
          </ProblemStatus>
        </div>
      )}
    </form>
  );
}
