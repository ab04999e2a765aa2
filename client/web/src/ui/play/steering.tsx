// Says who has steered the room, and who may.

import type { VNode } from "preact";
import type { Game } from "../../game/game";
import { lastChange } from "../../room/last_change";
import { text } from "../../text/text";
import type { Segment } from "../../time/timeline";
import { formatTime } from "../format";
import { Icon } from "../parts/icon";
import { HostBadge } from "../parts/members";

/** The server says "host" or "guest" for one who is no member, such as the desk. */
function actorOf({ by, by_host: isHost }: Segment): string {
  const { unnamed } = text.value;
  if (isHost) return by === "host" ? unnamed.host : by;
  return by === "guest" ? unnamed.guest : by;
}

const badgeOf = ({ by, by_host: isHost }: Segment): VNode | false =>
  isHost && by !== "host" && <HostBadge />;

function describeChange(change: Segment): string {
  const t = text.value;
  const actor = actorOf(change);
  if (change.action === "seek") return t.seekedBy(actor, formatTime(change.position, 1));
  if (change.action === "rate") return t.rateSetBy(actor, change.rate);
  return change.loop ? t.loopSetBy(actor) : t.loopEndedBy(actor);
}

export function LastChange({ game }: { game: Game }): VNode | null {
  const change = lastChange(game.playback.timeline.value, game.readout.segment.value);
  if (!change) return null;
  return (
    <p key={change.at_us} class="last-change">
      {badgeOf(change)} {describeChange(change)}
    </p>
  );
}

/** Runs on real time: its clock goes on while the game stands still. */
export function PauseClock({ game: { readout } }: { game: Game }): VNode | null {
  const t = text.value;
  const segment = readout.segment.value;
  if (readout.phase.value !== "paused" || readout.position.value === 0) return null;
  const isPause = segment.action === "pause";
  return (
    <p class="pause-clock">
      <i /> {isPause && segment.by ? t.pausedBy(actorOf(segment)) : t.paused}{" "}
      {isPause && badgeOf(segment)}
      {isPause && ` · ${t.ago(readout.pausedSeconds.value)}`}
    </p>
  );
}

export function LockNotice({ isHost }: { isHost: boolean }): VNode {
  const t = text.value;
  return (
    <p class="lock-notice">
      <Icon name="lock" /> {isHost ? t.lockedForGuests : t.lockedByHost}
    </p>
  );
}
