import { useEffect, useState } from "preact/hooks";
import type { Detection } from "../server/api";
import { attempt } from "../server/problem";
import { scoreTexts } from "../server/scoring";
import { summarise, VERDICTS } from "../verdict/wording";

/** Arrow keys pass through several wordings on the way to one. */
const SETTLE_MS = 300;

/** What the detector says of a result, if it can score it. */
export function ResultVerdict({ text }: { text: string }) {
  const [scored, setScored] = useState<{ text: string; detection?: Detection }>();

  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const { value } = await attempt(() => scoreTexts([text], false));
      if (isCurrent) setScored({ text, detection: value?.[0]?.detection });
    }, SETTLE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text]);

  const detection = scored?.detection;
  if (!detection || detection.verdict === "not_scored") return null;
  const isStale = scored.text !== text;
  return (
    <section class="divided" aria-label="The detector’s verdict">
      <h3>The detector on this result</h3>
      <h2>{isStale ? "Checking…" : VERDICTS[detection.verdict]}</h2>
      <p style={{ visibility: isStale ? "hidden" : undefined }}>{summarise(detection)}</p>
      <p class="quiet">
        An estimate. A model helped with this text whatever the verdict, and other detectors may
        judge it differently.
      </p>
    </section>
  );
}
