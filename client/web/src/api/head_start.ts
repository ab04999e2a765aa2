// The app takes a few tenths of a second to start and to join its room. The room's music is the
// longest download, so it begins before that. This file must not import the app's code.

import { address, blobAddress, roomName } from "./address";
import type { Reply } from "./schema";

let early: { url: string; response: Promise<Response>; download: AbortController } | undefined;

async function read<T>(path: string): Promise<T> {
  const response = await fetch(address(path));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return (await response.json()) as T;
}

/** Settles once the download has begun. Nothing is fetched if the host's speaker plays the music. */
export async function beginRoomMusic(isTooLate: () => boolean): Promise<void> {
  const path = `/api/v1/rooms/${encodeURIComponent(roomName())}`;
  const { timeline, sound } = await read<Reply<"/api/v1/rooms/{room}">>(path);
  const id = timeline.segments.at(-1)?.chart;
  if (!id || sound === "host") return;
  const { music } = await read<Reply<"/api/v1/charts/{id}">>(`/api/v1/charts/${id}`);
  if (!music || isTooLate()) return;
  const url = blobAddress(music);
  const download = new AbortController();
  early = { url, download, response: fetch(url, { signal: download.signal }) };
  // Whoever takes it sees the failure.
  early.response.catch(() => undefined);
}

/** The download of `url`, if it has begun early. It is given out once, and `stop` then ends it. */
export function takeHeadStart(
  url: string,
  stop?: AbortSignal | null,
): Promise<Response> | undefined {
  if (early?.url !== url) return undefined;
  const { response, download } = early;
  early = undefined;
  stop?.addEventListener("abort", () => download.abort());
  return response;
}

/** Ends the early download if the room has gone on to other music meanwhile. */
export function dropHeadStartUnless(music: { sha256: string } | null): void {
  if (music && early?.url === blobAddress(music)) return;
  early?.download.abort();
  early = undefined;
}
