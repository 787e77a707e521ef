import { useEffect, useState } from "preact/hooks";
import { loadPolicy, loadSettings, onSettingsChange, type Settings } from "./settings";

export interface Configuration {
  settings: Settings;
  /** The settings that an administrator has fixed. */
  policy: Partial<Settings>;
}

/** Undefined until the settings have loaded. */
export function useConfiguration(): Configuration | undefined {
  const [configuration, setConfiguration] = useState<Configuration>();
  useEffect(() => {
    async function load() {
      const [settings, policy] = await Promise.all([loadSettings(), loadPolicy()]);
      setConfiguration({ settings, policy });
    }
    void load();
    return onSettingsChange(load);
  }, []);
  return configuration;
}
