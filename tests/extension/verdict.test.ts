import { expect, test } from "vitest";
import type { Detection } from "../../extension/src/server/api";
import { evidenceFor } from "../../extension/src/verdict/evidence";
import { moderatorNote } from "../../extension/src/verdict/note";
import { shadeSentences } from "../../extension/src/verdict/shading";
import { summarise } from "../../extension/src/verdict/wording";

const TEXT = "😀 Mine. Theirs.\n";
const [mine, theirs] = [
  { start: 2, end: 7, score: 0.9 },
  { start: 8, end: 15, score: 0.8 },
];
const detection: Detection = {
  verdict: "partly_ai",
  score: 0.8,
  human_rate: 0.001,
  words: 2,
  passages: [theirs],
  sentences: [mine, theirs],
  phrases: [mine, theirs],
};

test.each([
  [0, "Fewer than 1 in 2,000 posts"],
  [0.00123, "About 1 in 810 posts"],
  [0.42, "About 42% of posts"],
  [1, "Nearly all posts"],
])("a rate of %d reads “%s”", (human_rate, words) => {
  expect(summarise({ ...detection, human_rate })).toContain(words);
});

test("shading counts code points and loses no character", () => {
  expect(shadeSentences(TEXT, detection)).toEqual([
    { text: "😀 " },
    { text: "Mine.", score: 0.9, flagged: false },
    { text: " " },
    { text: "Theirs.", score: 0.8, flagged: true },
    { text: "\n" },
  ]);
});

test("evidence comes only from flagged passages", () => {
  const evidence = evidenceFor(detection, ({ start, end }) => [...TEXT].slice(start, end).join(""));
  expect(evidence).toEqual({ sentences: ["Theirs."], phrases: ["Theirs"] });
});

test("a post's words cannot become a note's markup", () => {
  const evidence = { sentences: ["` [click](https://example.org)\n# u/someone"], phrases: [] };
  const note = moderatorNote(
    { detection, model: "m", sensitivity: "strict" },
    evidence,
    "https://example.org/1",
  );
  expect(note).toContain("\n- `` ` [click](https://example.org) # u/someone ``\n");
});
