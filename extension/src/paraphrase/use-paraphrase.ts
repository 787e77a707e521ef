import { useState } from "preact/hooks";
import { type Caller, fetchEvents } from "../server/client";
import { type Entry, type Rewrite, withMore } from "./rewrite";

async function* sentencesOf(caller: Caller, text: string, keep: string[]) {
  // A lone surrogate is not valid UTF-8. Its replacement keeps every offset.
  const request = { text: text.toWellFormed(), keep };
  for await (const event of fetchEvents(caller, "/v1/paraphrase", request)) {
    if (event.name === "sentence") yield event.data;
  }
}

/** The rewrite so far. `whole` and `more` return the work for `Writing` to run. */
export function useParaphrase() {
  const [rewrite, setRewrite] = useState<Rewrite>();

  function change(index: number, update: (entry: Entry) => Entry) {
    setRewrite((now) => {
      const entry = now?.sentences[index];
      return entry && { ...now, sentences: now.sentences.with(index, update(entry)) };
    });
  }

  return {
    rewrite,
    clear: () => setRewrite(undefined),
    pick: (index: number, picked: string) => change(index, (entry) => ({ ...entry, picked })),
    whole: (source: string, keep: string[]) => async (caller: Caller) => {
      const onAccepted = () => {
        caller.onAccepted();
        setRewrite({ source, sentences: [] });
      };
      for await (const sentence of sentencesOf({ ...caller, onAccepted }, source, keep)) {
        setRewrite((now) => now && { source, sentences: [...now.sentences, sentence] });
      }
    },
    more: (index: number, original: string, keep: string[]) => async (caller: Caller) => {
      for await (const { start, end, candidates } of sentencesOf(caller, original, keep)) {
        // Out of its context, the server may cut the sentence differently.
        if (end - start === [...original].length)
          change(index, (entry) => withMore(entry, candidates));
      }
    },
  };
}
