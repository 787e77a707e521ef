import { defineContentScript } from "wxt/utils/define-content-script";
import { askBackground } from "../messages";
import { control } from "../page/controller";
import { Reader } from "../page/reader";
import { adapterFor } from "../sites/adapters";
import { eligibilityOn } from "../sites/eligibility";
import { SITES } from "../sites/hosts";
import "../page/page.css";

export default defineContentScript({
  matches: Object.values(SITES).flatMap(({ domains }) =>
    domains.map((domain) => `https://*.${domain}/*`),
  ),
  excludeMatches: [
    "https://chat.reddit.com/*",
    "https://mod.reddit.com/*",
    "https://chat.stackoverflow.com/*",
    "https://chat.stackexchange.com/*",
    "https://chat.meta.stackexchange.com/*",
  ],
  runAt: "document_end",
  noScriptStartedPostMessage: true,
  main(script) {
    const adapter = adapterFor(document);
    if (!adapter) return;
    const isEligible = eligibilityOn(document);
    control(script, "forum", async (signal) => {
      const { enabled, display } = await askBackground("preferences");
      if (!enabled || signal.aborted) return undefined;
      return new Reader({ adapter, display, isEligible, signal });
    });
  },
});
