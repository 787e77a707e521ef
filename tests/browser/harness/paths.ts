import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const WHOWROTE = join(ROOT, ".venv/bin/whowrote");
/** Built once, and shared with the Python tests. */
export const MODELS = process.env.WHOWROTE_MODELS ?? join(ROOT, ".venv/models");
export const BUILDS = join(ROOT, "extension/.output");

const SAVED_PAGES = join(process.env.WHOWROTE_KIT ?? join(ROOT, "../shared"), "pages");

export const hasSavedPages = existsSync(SAVED_PAGES);
export const NO_SAVED_PAGES = "needs the saved pages of real sites: set WHOWROTE_KIT";

export function savedPage(name: string): string {
  return gunzipSync(readFileSync(join(SAVED_PAGES, `${name}.html.gz`))).toString();
}

export function program(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH. \`make test\` installs it.`);
  return found;
}

export function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), "whowrote-"));
}
