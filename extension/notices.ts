/** The licences of the libraries that are bundled, which must travel with each build. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const BUNDLED = [
  "@floating-ui/dom",
  "@mozilla/readability",
  "@wxt-dev/storage",
  "diff",
  "eventsource-parser",
  "openapi-fetch",
  "preact",
  "superlock",
  "wxt",
];

export function notices(root: string): string {
  return BUNDLED.map((name) => {
    const folder = join(root, "node_modules", name);
    const read = (file: string) => readFileSync(join(folder, file), "utf8");
    const { version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`# ${name} ${version} (${license})\n`, ...texts.map(read)].join("\n");
  }).join("\n");
}
