// The folders that the server watches, and the addresses that it follows.

import { getJson, sendJson } from "./http";
import type { Reply, RequestBody, Schemas } from "./schema";

const PATH = "/api/v1/sources";

/** A source with its state, as the server lists it. */
export type Source = Schemas["Source"];
/** What is needed to add or remove a source. */
export type SourceName = RequestBody<"post", typeof PATH>;

const OPENING_QUOTE = /^["'“‘]\s*/;
const WEB_ADDRESS = /^https?:\/\//i;
/** Such as 192.168.1.20:8080. A single letter before the colon is a Windows drive. */
const HOST_AND_PORT = /^[\w.-]{2,}:\d+\b/;

/** Pasted text means a folder, unless it is an address. The server strips any quotes. */
export function sourceFromText(pasted: string): SourceName {
  const source = pasted.trim();
  const unquoted = source.replace(OPENING_QUOTE, "");
  const isAddress = WEB_ADDRESS.test(unquoted) || HOST_AND_PORT.test(unquoted);
  return { kind: isAddress ? "follow" : "watch", source };
}

export function addSource({ kind, source }: SourceName): Promise<void> {
  return sendJson("POST", PATH, { kind, source });
}

export function removeSource({ kind, source }: SourceName): Promise<void> {
  return sendJson("DELETE", PATH, { kind, source });
}

/** The RPE installations on the server's PC that are not watched yet. */
export async function findInstallations(): Promise<SourceName[]> {
  const reply = await getJson<Reply<"/api/v1/sources/found">>(`${PATH}/found`);
  return reply.found;
}
