// Ways of taking the whole room to a place in the music, or to a revision.

import { makeCurrent } from "../../api/charts";
import { getJson, sendJson } from "../../api/http";
import type { Schemas } from "../../api/schema";
import type { Control } from "../../room/messages";
import { room } from "../session";
import { backToRoom, showPlace } from "./own_view";
import { commandsToLoop, commandsToPlay } from "./visits";

/** Whether the room is on this revision, or is about to be. */
export function isInRoom(chart: string): boolean {
  return room.timeline.value.segments.at(-1)?.chart === chart;
}

export function steer(commands: Control[]): void {
  backToRoom();
  for (const command of commands) room.control(command);
  // The list that was clicked may have pushed the picture off the screen. The room's picture may
  // be hidden until the next frame.
  requestAnimationFrame(() =>
    document.querySelector(".monitor .stage")?.scrollIntoView({ block: "nearest" }),
  );
}

export function playFromBefore(position: number): void {
  steer(commandsToPlay(position, room.timeline.peek().segments.at(-1)?.loop ?? null));
}

/** Plays the room from there if it is on this revision, and else shows the place at the desk. */
export function visit(chart: string, position: number): void {
  if (isInRoom(chart)) playFromBefore(position);
  else showPlace({ chart, position });
}

export function loopAround(start: number, end: number, musicSeconds: number | null): void {
  steer(commandsToLoop({ start, end }, musicSeconds));
}

/** Loads it now. The room's rule for new revisions is about saves, and this is the host's own act. */
export async function goToRevision(id: string): Promise<void> {
  backToRoom();
  const followsCurrent = (await getJson<Schemas["Room"]>(room.path)).chart === "current";
  if (!followsCurrent) return sendJson("PUT", room.path, { chart: id });
  await makeCurrent(id);
  await sendJson("POST", `${room.path}/control`, { action: "reload" });
}
