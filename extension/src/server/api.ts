/** Names for the types that `npm run api` generates from the server's OpenAPI document. */

import type { components, paths } from "./schema";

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

type Schemas = components["schemas"];

export type Sentence = Schemas["Sentence"];
export type Candidate = Schemas["Candidate"];
export type Premise = Streams["/v1/story"]["request"];

/** The routes that answer in server-sent events, which OpenAPI cannot describe. */
export interface Streams {
  "/v1/paraphrase": {
    request: paths["/v1/paraphrase"]["post"]["requestBody"]["content"]["application/json"];
    event: { name: "sentence"; data: Sentence } | { name: "done"; data: Schemas["Paraphrase"] };
  };
  "/v1/story": {
    request: paths["/v1/story"]["post"]["requestBody"]["content"]["application/json"];
    event: { name: "text"; data: Schemas["MoreText"] } | { name: "done"; data: Schemas["Story"] };
  };
}

export function isFlagged({ verdict }: Detection): boolean {
  return verdict === "likely_ai" || verdict === "partly_ai";
}
