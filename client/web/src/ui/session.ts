// What all screens share: the room's connection, and what the server lets this browser do.

import { signal } from "@preact/signals";
import type { ServerFacts } from "../api/charts";
import { getJson, sendJson } from "../api/http";
import { Room } from "../room/room";
import { showFailure } from "./parts/toasts";
import { links, redirect } from "./route";

/** A browser that lacks the guest code is told nothing, but may still log in. */
const NO_RIGHTS: ServerFacts = { version: "", host: false, can_upload: false, urls: [] };

export const room = new Room(
  new URLSearchParams(location.search).get("room") ?? "main",
  showFailure,
);
/** Nothing until the server has answered. */
export const server = signal<ServerFacts | undefined>(undefined);

async function readServerFacts(): Promise<void> {
  server.value = await getJson<ServerFacts>("/api/v1/server", { room: room.name });
}

export async function logIn(token: string): Promise<void> {
  await sendJson("POST", "/api/v1/login", { token });
  room.connect();
  await readServerFacts();
}

/** Trades a link's `#token=` for the cookie, and takes it out of the address bar. */
async function takeTokenFromLink(): Promise<void> {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  redirect(links.desk);
  await logIn(token).catch(showFailure);
}

export async function startSession(): Promise<void> {
  window.addEventListener("hashchange", () => void takeTokenFromLink());
  await takeTokenFromLink();
  if (!server.peek()) room.connect();
  // The screens say what is wrong when their own requests fail.
  room.libraryVersion.subscribe(
    () => void readServerFacts().catch(() => (server.value ??= NO_RIGHTS)),
  );
}
