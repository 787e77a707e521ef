/** Texts in, results out: from the cache, from a request already under way, or from the server. */

import { loadSettings } from "../settings/settings";
import type { Detection, Sensitivity } from "./api";
import { batches, fitsInRequest } from "./batches";
import { recall, remember } from "./cache";
import { fetchDetections } from "./client";
import { forgetInfo, serverInfo, tracked } from "./connection";
import { fingerprint } from "./fingerprint";

export interface Scored {
  detection: Detection;
  model: string;
  sensitivity: Sensitivity;
  /** The user has said that this text's flag is wrong. */
  dismissed?: boolean;
}

const TOO_LONG: Detection = {
  verdict: "not_scored",
  reason: "too_long",
  score: null,
  human_rate: null,
  words: 0,
  passages: [],
};

const underWay = new Map<string, Promise<Scored>>();

export async function scoreTexts(texts: string[], explain: boolean): Promise<Scored[]> {
  const settings = await loadSettings();
  const { server, sensitivity } = settings;
  const { model, limits } = await serverInfo(settings);
  const items = await Promise.all(
    texts.map(async (text) => ({
      // A lone surrogate is not valid UTF-8. Its replacement keeps every offset.
      text: text.toWellFormed(),
      key: await fingerprint(JSON.stringify([server, model, sensitivity, explain, text])),
    })),
  );
  const cached = await recall(items.map(({ key }) => key));

  const results = new Map<string, Scored | Promise<Scored>>();
  const missing = new Map<string, (typeof items)[number]>();
  for (const [index, item] of items.entries()) {
    const detection = cached[index] ?? (fitsInRequest(item.text, limits) ? undefined : TOO_LONG);
    const known = detection ? { detection, model, sensitivity } : underWay.get(item.key);
    if (known) results.set(item.key, known);
    else missing.set(item.key, item);
  }

  async function send(batch: typeof items): Promise<Scored[]> {
    try {
      const request = { texts: batch.map(({ text }) => text), sensitivity, explain };
      const reply = await tracked(settings, () => fetchDetections(settings, request));
      if (reply.model === model) {
        await remember(batch.map(({ key }, index) => [key, reply.results[index] as Detection]));
      } else {
        forgetInfo();
      }
      return reply.results.map((detection) => ({ detection, model: reply.model, sensitivity }));
    } finally {
      for (const { key } of batch) underWay.delete(key);
    }
  }

  for (const batch of batches([...missing.values()], limits)) {
    const reply = send(batch);
    for (const [index, { key }] of batch.entries()) {
      const result = reply.then((scored) => scored[index] as Scored);
      underWay.set(key, result);
      results.set(key, result);
    }
  }
  return Promise.all(items.map(({ key }) => results.get(key) as Scored | Promise<Scored>));
}
