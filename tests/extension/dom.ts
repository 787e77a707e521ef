import { JSDOM, VirtualConsole } from "jsdom";
import { vi } from "vitest";

/** Parses a page without running its scripts, and lends its DOM classes to the code under test. */
export function parse(html: string, url = "https://example.org/"): Document {
  const { window } = new JSDOM(html, { url, virtualConsole: new VirtualConsole() });
  for (const name of ["Element", "Text", "NodeFilter"]) vi.stubGlobal(name, window[name]);
  return window.document;
}
