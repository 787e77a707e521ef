import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf, markChanges } from "../../extension/src/paraphrase/rewrite";
import { applyEdit, editsAround, follow } from "../../extension/src/textbox/edits";

const anything = fc.string({ unit: "binary" });
const prose = fc
  .array(fc.constantFrom("the", "The", "cat", "🐈", "é", " ", " ", ", ", "."), { minLength: 1 })
  .map((parts) => parts.join(""));

test("a rewrite changes its sentences only, wherever code points put them", () => {
  const parts = fc.array(fc.record({ gap: anything, original: prose, rewrite: fc.option(prose) }));
  const property = fc.property(parts, anything, (all, rest) => {
    let [source, expected] = ["", ""];
    const sentences = all.map(({ gap, original, rewrite }) => {
      const start = [...source, ...gap].length;
      source += gap + original;
      expected += gap + (rewrite ?? original);
      const candidates = rewrite ? [{ text: rewrite, structure: "", retention: 1 }] : [];
      return { start, end: [...source].length, candidates };
    });
    expect(linesOf({ source: source + rest, sentences }, []).text).toBe(expected + rest);
  });
  fc.assert(property, { seed: 6 });
});

test("a lock holds for whole words, and may hold any character", () => {
  const source = "I like C++ (a lot).";
  const candidates = ["C is liked (a lot).", "I am liking C++.", "C++ I LIKE."].map((text) => ({
    text,
    structure: "",
    retention: 1,
  }));
  const rewrite = { source, sentences: [{ start: 0, end: source.length, candidates }] };
  const best = (...keep: string[]) => linesOf(rewrite, keep).text;
  expect([best("lik"), best("C++"), best("like"), best("like", "(a  lot)")]).toEqual([
    ...candidates.map(({ text }) => text),
    source,
  ]);
});

test("marks spell the rewrite, letter for letter", () => {
  const property = fc.property(prose, prose, (original, text) => {
    expect(
      markChanges(original, text)
        .map(({ text }) => text)
        .join(""),
    ).toBe(text);
  });
  fc.assert(property, { seed: 6 });
});

test("edits reach the new text, and neither touch a link nor type straight after one", () => {
  const stretch = fc.record({
    parts: fc.array(fc.tuple(prose, fc.boolean()), { minLength: 1 }),
    next: prose,
  });
  const property = fc.property(fc.array(stretch, { minLength: 1 }), (stretches) => {
    const layout = { text: "", runs: [], fixed: [] };
    const add = (text: string) => {
      layout.text += text;
      return { start: layout.text.length - text.length, end: layout.text.length };
    };
    for (const { parts } of stretches) {
      layout.fixed.push(add("[link]"));
      for (const [text, isStressed] of parts) layout.runs.push({ ...add(text), isStressed });
    }
    const next = stretches.map(({ next }) => `[link]${next}`).join("");
    const edits = editsAround(layout, next) ?? [];
    expect(edits.reduceRight(applyEdit, layout.text)).toBe(next);
    for (const { start, end, text } of edits) {
      expect(layout.fixed.filter((link) => link.start < end && start < link.end)).toEqual([]);
      expect(text.isWellFormed() && layout.text.slice(start, end).isWellFormed()).toBe(true);
      if (text) expect(layout.fixed.map((link) => link.end)).not.toContain(start);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test.each([
  ["a [bc] d", 2],
  ["a [bc] d and more", 2],
  ["more a [bc] d", 7],
  ["x y [bc] z", 4],
  ["a [bx] d", undefined],
  ["x [bc] [bc] z", undefined],
])("a passage is followed into %j", (now, start) => {
  expect(follow("a [bc] d", { start: 2, end: 6 }, now)?.start).toBe(start);
});
