import type { Info } from "./api";

type Limits = Pick<Info["limits"], "batch_texts" | "body_bytes">;

/** Room for the request's other fields. */
const ENVELOPE_BYTES = 128;

const bytesOf = (text: string) => new TextEncoder().encode(JSON.stringify(text)).length + 1;

export function fitsInRequest(text: string, limits: Limits): boolean {
  return ENVELOPE_BYTES + bytesOf(text) <= limits.body_bytes;
}

/** Splits items, in order, into requests that the server's limits admit. */
export function batches<T extends { text: string }>(items: T[], limits: Limits): T[][] {
  const result: T[][] = [];
  let room = 0;
  for (const item of items) {
    const bytes = bytesOf(item.text);
    const last = result.at(-1);
    if (last && last.length < limits.batch_texts && bytes <= room) {
      last.push(item);
    } else {
      result.push([item]);
      room = limits.body_bytes - ENVELOPE_BYTES;
    }
    room -= bytes;
  }
  return result;
}
