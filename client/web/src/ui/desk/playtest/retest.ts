// The retest that this desk is running.

import { isPresent } from "../../../room/messages";
import { remembered } from "../../../settings";
import type { Loop } from "../../../time/timeline";
import { players } from "../../parts/members";
import { room } from "../../session";
import { steer } from "../steer";
import { advanceRetest, beginRetest, type Retest } from "./retest_plan";

/** It is stored, so that it goes on after the page is reloaded. */
const state = remembered<{ running?: Retest }>(
  `retest.${room.name}`,
  {},
  { storage: "sessionStorage" },
);

export const runningRetest = (): Retest | undefined => state.value.running;

/** With no `rate`, the room keeps its own, unless that is 0. */
export function startRetest(passages: readonly Loop[], rate: number | undefined): void {
  const timeline = room.timeline.peek();
  const usedRate = (rate ?? timeline.segments.at(-1)?.rate) || 1;
  const { retest, commands } = beginRetest(passages, usedRate, timeline, players().some(isPresent));
  // Without a connection the commands are refused, and the page says why.
  if (room.link.peek().state !== "offline") state.value = { running: retest };
  steer(commands);
}

export function stopRetest(): void {
  state.value = {};
  room.control({ action: "pause" });
}

/** Sends what is due. If the retest has just ended, it says how. */
export function driveRetest(): "done" | "left" | undefined {
  const { running } = state.peek();
  const nowUs = room.clockUs(performance.now());
  if (!running || nowUs === undefined || room.link.peek().state !== "synced") return undefined;
  const { next, commands } = advanceRetest(running, room.timeline.peek(), nowUs);
  if (next !== running) state.value = typeof next === "string" ? {} : { running: next };
  for (const command of commands) room.control(command);
  return typeof next === "string" ? next : undefined;
}
