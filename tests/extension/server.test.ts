import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import openapiTS, { astToString, COMMENT_HEADER } from "openapi-typescript";
import { expect, test } from "vitest";
import { isUnencrypted, parseAddress } from "../../extension/src/server/address";
import { batches, fitsInRequest } from "../../extension/src/server/batches";
import { ROOT, WHOWROTE } from "../browser/harness/paths";

test("the API types are current; if not, run `npm run api`", { timeout: 60_000 }, async () => {
  const document = JSON.parse(execFileSync(WHOWROTE, ["openapi"]).toString());
  const types = astToString(await openapiTS(document, { defaultNonNullable: false }));
  const committed = readFileSync(join(ROOT, "extension/src/server/schema.d.ts"), "utf8");
  expect(committed).toBe(COMMENT_HEADER + types);
});

test.each([
  [" team.example.org/ ", "https://team.example.org"],
  ["team.example.org/whowrote/", "https://team.example.org/whowrote"],
  ["team.example.org:443", "https://team.example.org"],
  ["box:8765", "http://box:8765"],
  ["192.0.2.1", "http://192.0.2.1"],
  ["http://[::1]:8765", "http://[::1]:8765"],
  ["", undefined],
  ["two words", undefined],
  ["*.example.org", undefined],
  ["file:///tmp", undefined],
  ["https://user:password@example.org", undefined],
])("the address %j means %s", (typed, address) => {
  expect(parseAddress(typed)).toBe(address);
});

test("only http beyond this machine counts as unencrypted", () => {
  const addresses = [
    "http://localhost:1",
    "https://a.org",
    "http://a.org",
    "http://localhost.a.org",
  ];
  expect(addresses.map(isUnencrypted)).toEqual([false, false, true, true]);
});

test("batches keep every text, in order, within the server's limits", () => {
  const limits = { batch_texts: 4, body_bytes: 400 };
  const texts = fc.array(fc.string({ unit: "binary", maxLength: 90, size: "max" }), {
    maxLength: 30,
  });
  const property = fc.property(texts, (all) => {
    const items = all.filter((text) => fitsInRequest(text, limits)).map((text) => ({ text }));
    const split = batches(items, limits);
    expect(split.flat()).toEqual(items);
    for (const batch of split) {
      const request = {
        texts: batch.map(({ text }) => text),
        sensitivity: "sensitive",
        explain: false,
      };
      expect(batch.length).toBeLessThanOrEqual(limits.batch_texts);
      expect(Buffer.byteLength(JSON.stringify(request))).toBeLessThanOrEqual(limits.body_bytes);
    }
  });
  fc.assert(property, { seed: 3 });
});
