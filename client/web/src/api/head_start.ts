// The app takes a few tenths of a second to start and to join its room. The room's music is the
// longest download, so it begins before that. This file must not import the app's code.

import { address, blobAddress, roomName } from "./address";

/** `response` comes once the server has said which file the music is. */
let early: { download: AbortController; response?: Response } | undefined;

export function beginRoomMusic(): void {
  const begun: typeof early = (early = { download: new AbortController() });
  const url = address(`/app/rooms/${encodeURIComponent(roomName())}/music`);
  fetch(url, { signal: begun.download.signal }).then(
    (response) => (begun.response = response),
    // The app meets any failure again, and explains it.
    () => undefined,
  );
}

function isBegun(url: string): boolean {
  const response = early?.response;
  return response !== undefined && new URL(response.url).pathname === new URL(url).pathname;
}

/** The download of `url`, if it has begun early. It is given out once, and `stop` then ends it. */
export function takeHeadStart(
  url: string,
  stop?: AbortSignal | null,
): Promise<Response> | undefined {
  if (!early?.response || !isBegun(url)) return undefined;
  const { response, download } = early;
  early = undefined;
  stop?.addEventListener("abort", () => download.abort());
  return Promise.resolve(response);
}

/** Ends the early download if it is of other music, or has had no answer yet. */
export function dropHeadStartUnless(music: { sha256: string } | null): void {
  if (music && isBegun(blobAddress(music))) return;
  early?.download.abort();
  early = undefined;
}
