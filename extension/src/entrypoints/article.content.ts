import { defineContentScript } from "wxt/utils/define-content-script";
import { control } from "../page/controller";
import { showNotice } from "../page/notice";
import { Reader } from "../page/reader";
import { explainProblem } from "../server/problem";
import { adapterFor, isPrivatePage } from "../sites/adapters";
import { findArticle } from "../sites/article";
import { eligibilityOn } from "../sites/eligibility";
import { summarise, VERDICTS } from "../verdict/wording";

export default defineContentScript({
  registration: "runtime",
  noScriptStartedPostMessage: true,
  main(script) {
    if (isPrivatePage(document)) return showNotice("Private messages and chat are never sent.");
    if (adapterFor(document)) {
      return showNotice("Forums are checked post by post. The toolbar icon has this one’s switch.");
    }
    const article = findArticle(document);
    if (!article) return showNotice("No main text found. Select some text and right-click it.");

    const { body, adapter } = article;
    const isEligible = eligibilityOn(document);
    if (!isEligible(body, adapter.describe(body))) {
      return showNotice("Text that is machine-translated or being edited is not checked.");
    }

    // The page can change, and the server can fail, many times for one request of the user's.
    const told = new Set<string>();
    const tell = (topic: string, message: string) => {
      if (!told.has(topic) && !told.has("result")) showNotice(message);
      told.add(topic);
    };
    showNotice("Checking this page…");
    control(script, "article", async (signal) => {
      const reader = new Reader({
        adapter,
        display: "highlight",
        isEligible,
        signal,
        onProblem: (problem) => tell(problem.kind, `${explainProblem(problem).title}.`),
        onResult: ({ detection, dismissed }) =>
          tell(
            "result",
            dismissed
              ? "You marked this page’s flag as wrong, so it stays hidden."
              : `${VERDICTS[detection.verdict]}. ${summarise(detection)}`,
          ),
      });
      reader.read(body);
      return reader;
    });
  },
});
