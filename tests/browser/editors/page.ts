import { join } from "node:path";
import { build } from "rolldown";
import { page } from "../pages/sites";

let script: Promise<string> | undefined;

/** A page that calls one of the functions of `editors.js`. */
export async function editorPage(mount: "mountLexical" | "mountReact", content: string) {
  script ??= build({
    input: join(import.meta.dirname, "editors.js"),
    transform: { define: { "process.env.NODE_ENV": '"production"' } },
    output: { format: "iife" },
    write: false,
  }).then(({ output }) => output[0].code);
  return page(`<div id="host"></div><script>${await script}</script>
    <script>${mount}(${JSON.stringify(content)})</script>`);
}
