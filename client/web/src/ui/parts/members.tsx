import type { VNode } from "preact";
import { formatScore } from "../../judge/tally";
import type { Member } from "../../room/messages";
import { text } from "../../text/text";
import { room } from "../session";
import { SyncQuality } from "./sync";

export const isPresent = (member: Member): boolean => member.connected && member.state !== "away";

export const players = (): Member[] =>
  room.roster.value?.members.filter((member) => member.role === "player") ?? [];

/** The room's players with their state, sync and live score. `ranked` puts the best first. */
export function Members({ ranked = false, withAway = false }): VNode {
  const t = text.value;
  const shown = players().filter((member) => withAway || isPresent(member));
  if (ranked) shown.sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const roster = room.roster.value;
  const unlisted = roster ? roster.member_count - roster.members.length : 0;
  return (
    <ul class="members" aria-label={t.players}>
      {shown.map((member) => {
        const state = isPresent(member) ? (member.state ?? "loading") : "away";
        return (
          <li key={member.member} class={member.member === room.memberId.value ? "own" : undefined}>
            <b>{member.name}</b>
            <span class={`state is-${state}`}>{t.memberState[state]}</span>
            {!!member.score && <span class="score">{formatScore(member.score)}</span>}
            {!!member.combo && <span class="combo">×{member.combo}</span>}
            {state !== "away" && !!member.error_bound_us && (
              <SyncQuality errorBoundUs={member.error_bound_us} />
            )}
          </li>
        );
      })}
      {unlisted > 0 && <li class="note">{t.andMore(unlisted)}</li>}
    </ul>
  );
}
