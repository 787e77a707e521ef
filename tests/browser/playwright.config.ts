import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results",
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  // Generous, because they only bound a failure. Nothing here measures speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
});
