/** Names for the types that `npm run api` generates from the server's OpenAPI document. */

import type { paths } from "./schema";

/** The `api` of `/v1/info` that this build speaks. */
export const API_VERSION = 1;

type Detect = paths["/v1/detect"]["post"];

export type DetectRequest = Detect["requestBody"]["content"]["application/json"];
export type DetectReply = Detect["responses"][200]["content"]["application/json"];
export type Info = paths["/v1/info"]["get"]["responses"][200]["content"]["application/json"];
export type Detection = DetectReply["results"][number];
export type Passage = Detection["passages"][number];
export type Verdict = Detection["verdict"];
export type Sensitivity = NonNullable<DetectRequest["sensitivity"]>;

export function isFlagged({ verdict }: Detection): boolean {
  return verdict === "likely_ai" || verdict === "partly_ai";
}
