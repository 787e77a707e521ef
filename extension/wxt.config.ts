import { defineConfig } from "wxt";
import { notices } from "./notices";

const icons = (name: string, sizes: number[]) =>
  Object.fromEntries(sizes.map((size) => [size, `icons/${name}-${size}.png`]));

export default defineConfig({
  srcDir: "src",
  imports: false,
  manifestVersion: 3,
  zip: { artifactTemplate: "{{browser}}.zip", zipSources: false },
  vite: () => ({ build: { target: ["chrome140", "firefox142"], modulePreload: false } }),
  hooks: {
    "build:publicAssets": ({ config }, files) => {
      files.push({ relativeDest: "NOTICES.txt", contents: notices(config.root) });
    },
  },
  manifest: ({ browser }) => ({
    name: "whowrote",
    description: "Highlights likely AI-written passages on forums, with a server that you host.",
    icons: icons("on", [16, 32, 48, 128]),
    action: { default_icon: icons("on", [16, 32]) },
    permissions: ["activeTab", "contextMenus", "scripting", "storage"],
    host_permissions: ["http://127.0.0.1/*", "http://localhost/*"],
    optional_host_permissions: ["http://*/*", "https://*/*"],
    // Firefox's default policy also upgrades http to https, which breaks a server on the LAN.
    content_security_policy: { extension_pages: "script-src 'self'; object-src 'self'" },
    commands: {
      next: { description: "Next flagged post", suggested_key: { default: "Alt+Shift+J" } },
      previous: { description: "Previous flagged post", suggested_key: { default: "Alt+Shift+K" } },
      panel: { description: "Open the side panel", suggested_key: { default: "Alt+Shift+L" } },
    },
    ...(browser === "firefox"
      ? {
          browser_specific_settings: {
            gecko: {
              id: "{7c1f4be2-5a0d-4f6b-9d53-2e8a6c90b1f4}",
              strict_min_version: "142.0",
              data_collection_permissions: { required: ["websiteContent"] },
            },
          },
        }
      : { minimum_chrome_version: "140", storage: { managed_schema: "policy.json" } }),
  }),
});
