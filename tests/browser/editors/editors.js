/** Runs in the page. Each editor reports what its own model holds, which is what a site would post. */

import { $generateHtmlFromNodes, $generateNodesFromDOM } from "@lexical/html";
import { LinkNode } from "@lexical/link";
import { ListItemNode, ListNode } from "@lexical/list";
import { QuoteNode, registerRichText } from "@lexical/rich-text";
import { $getRoot, createEditor } from "lexical";
import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";

const host = document.querySelector("#host");

window.mountLexical = (html) => {
  const shadow = host.attachShadow({ mode: "open" });
  shadow.innerHTML = '<div contenteditable="true" role="textbox"></div>';
  const editor = createEditor({ nodes: [LinkNode, ListNode, ListItemNode, QuoteNode] });
  editor.setRootElement(shadow.firstChild);
  registerRichText(editor);
  const parsed = new DOMParser().parseFromString(html, "text/html");
  editor.update(() => $getRoot().append(...$generateNodesFromDOM(editor, parsed)), {
    discrete: true,
  });
  window.model = () => editor.read(() => $generateHtmlFromNodes(editor));
};

function Field({ text }) {
  const [value, setValue] = useState(text);
  window.model = () => value;
  return createElement("textarea", { value, onChange: (event) => setValue(event.target.value) });
}

window.mountReact = (text) => createRoot(host).render(createElement(Field, { text }));
