import { defineConfig } from "@playwright/test";
import browserTests from "../browser/playwright.config";

// The server inherits this, and so scores every post afresh.
process.env.WHOWROTE_CACHE_MB = "0";

export default defineConfig(browserTests, { testDir: ".", testMatch: "extension.bench.ts" });
