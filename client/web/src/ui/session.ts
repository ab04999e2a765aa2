// What all screens share: the room's connection, and what the server lets this browser do.

import { computed, signal } from "@preact/signals";
import { roomName } from "../api/address";
import type { ServerFacts } from "../api/charts";
import { getJson, sendJson } from "../api/http";
import { sendKeptPosts } from "../api/outbox";
import { Room } from "../room/room";
import { settings } from "../settings";
import { showFailure } from "./parts/toasts";
import { links, redirect } from "./route";

/** A browser that lacks the guest code is told nothing, but may still log in. */
const NO_RIGHTS: ServerFacts = {
  version: "",
  host: false,
  local: false,
  can_upload: false,
  urls: [],
};

export const room = new Room(roomName(), showFailure);
/** Nothing until the server has answered. */
export const server = signal<ServerFacts | undefined>(undefined);

/** The watched folders and followed addresses, as the server pushes them. Only a host has any. */
export const sources = computed(() => room.sourceLists.value?.[settings.language.value]);
/** Whether this is the host's own PC, and nothing brings charts from RPE yet. */
export const needsSource = computed(() => server.value?.local && sources.value?.length === 0);

let latestReading = 0;

async function readServerFacts(): Promise<void> {
  const reading = ++latestReading;
  const facts = await getJson<ServerFacts>("/api/v1/server", { room: room.name });
  // Answers can overtake each other.
  if (reading === latestReading) server.value = facts;
}

const requestCookie = (token: string): Promise<void> =>
  sendJson("POST", "/api/v1/login", { token });

export async function logIn(token: string): Promise<void> {
  await requestCookie(token);
  room.connect();
  await readServerFacts();
}

/** Takes a link's `#token=` out of the address bar, and returns it. */
function takeTokenFromLink(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) redirect(links.desk);
  return token;
}

export async function startSession(): Promise<void> {
  window.addEventListener("hashchange", () => {
    const token = takeTokenFromLink();
    if (token !== null) logIn(token).catch(showFailure);
  });
  const token = takeTokenFromLink();
  if (token !== null) await requestCookie(token).catch(showFailure);
  sendKeptPosts();
  // Each subscriber also runs at once, so this makes the first connection.
  settings.language.subscribe(() => room.connect());
  // The screens say what is wrong when their own requests fail.
  room.serverVersion.subscribe(
    () => void readServerFacts().catch(() => (server.value ??= NO_RIGHTS)),
  );
}
