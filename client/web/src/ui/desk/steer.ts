// Ways of taking the whole room to a place in the music, or to a revision.

import { makeCurrent } from "../../api/charts";
import { getJson, sendJson } from "../../api/http";
import type { Schemas } from "../../api/schema";
import type { Control } from "../../room/messages";
import { room } from "../session";
import { commandsToLoop, commandsToPlay } from "./visits";

function steer(commands: Control[]): void {
  for (const command of commands) room.control(command);
  // The list that was clicked may have pushed the picture off the screen.
  document.querySelector(".monitor .stage")?.scrollIntoView({ block: "nearest" });
}

export function playFromBefore(position: number): void {
  steer(commandsToPlay(position, room.timeline.peek().segments.at(-1)?.loop ?? null));
}

export function loopAround(start: number, end: number, musicSeconds: number | null): void {
  steer(commandsToLoop({ start, end }, musicSeconds));
}

/** Loads it now. The room's rule for new revisions is about saves, and this is the host's own act. */
export async function goToRevision(id: string): Promise<void> {
  const followsCurrent = (await getJson<Schemas["Room"]>(room.path)).chart === "current";
  if (!followsCurrent) return sendJson("PUT", room.path, { chart: id });
  await makeCurrent(id);
  await sendJson("POST", `${room.path}/control`, { action: "reload" });
}
