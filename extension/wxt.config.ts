import { defineConfig } from "wxt";

export default defineConfig({
  srcDir: "src",
  imports: false,
  manifestVersion: 3,
  zip: { artifactTemplate: "{{browser}}.zip", zipSources: false },
  manifest: { name: "whowrote" },
});
