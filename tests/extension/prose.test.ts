import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Prose } from "../../extension/src/page/prose";
import { ROOT } from "../browser/harness/paths";
import { parse } from "./dom";

const { body } = parse("");

function read(html: string): Prose {
  body.innerHTML = html;
  return new Prose(body);
}

test.each([
  ["<p>one\n  two</p><ul><li>three<li>four</ul>", "one two\n\nthree\n\nfour"],
  ["one<br>two", "one\ntwo"],
  ["un<b>break</b>able", "unbreakable"],
  ["a<pre>code</pre><blockquote>said</blockquote><table><td>cell</table>b", "a\n\nb"],
  ["call <code>f(*x)</code> or <code>a`b</code>", "call `f(*x)` or `` a`b ``"],
  ["<p>&gt; they <i>said</i> <code>so</code><br>I reply</p>", "I reply"],
  ["<p># 1 fan</p><p>1986. A year - 2. no</p>", "\\# 1 fan\n\n1986\\. A year - 2. no"],
  ["2*3 _a_ snake_case &lt;b&gt; Q&amp;A, &amp;lt;", "2\\*3 \\_a\\_ snake_case \\<b> Q&A, \\&lt;"],
  ["see https://example.org/~a_b_", "see https://example.org/~a_b_"],
  ["x <span hidden>y</span><textarea>draft</textarea>z", "x z"],
])("%s is sent as %j", (html, text) => {
  expect(read(html).text).toBe(text);
});

test("a span is highlighted around what was left out", () => {
  const prose = read("<p>one <code>two</code></p><pre>no</pre><p>three four</p>");
  const span = { start: 0, end: prose.text.indexOf(" four") };
  expect(prose.ranges(span)).toHaveLength(2);
  expect(prose.quote(span)).toBe("one two three");
});

const escapeHtml = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const word = fc.string({
  unit: fc.constantFrom(..."abé1😀𝒳*_`[]()<&#\\|~.!-+=;:"),
  minLength: 1,
  maxLength: 6,
});
const joint = fc.constantFrom(" ", "\n  ", "<b> </b>", " <!---->", "<p>", "<br>", "<pre>x</pre>");
const pieces = fc.array(fc.tuple(word, joint), { maxLength: 12 });
const markup = (parts: [string, string][]) =>
  parts.map(([text, after]) => escapeHtml(text) + after).join("");

test("offsets in code points lead back to the same characters", () => {
  const property = fc.property(pieces, word, pieces, (before, middle, after) => {
    const prose = read(`${markup(before)}START<i>${escapeHtml(middle)}</i>END ${markup(after)}`);
    const offset = (marker: string) => [...prose.text.slice(0, prose.text.indexOf(marker))].length;
    const span = { start: offset("START") + 1, end: offset("END") + 2 };
    expect(prose.quote(span)).toBe(`TART${middle}EN`);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("the server's Markdown parser reads back the words that the page shows", () => {
  const samples = fc.sample(pieces, { seed: 2, numRuns: 300 });
  const render = `import json, sys, pyromark
everything = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
print(json.dumps([pyromark.html(text, options=everything) for text in json.load(sys.stdin)]))`;
  const input = JSON.stringify(samples.map((sample) => read(markup(sample)).text));
  const output = execFileSync(join(ROOT, ".venv/bin/python"), ["-c", render], { input });
  for (const [index, html] of (JSON.parse(output.toString()) as string[]).entries()) {
    body.innerHTML = html;
    expect(body.textContent.match(/\S+/g) ?? []).toEqual(samples[index]?.map(([text]) => text));
  }
});
