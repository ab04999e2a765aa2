import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Ranking } from "../../game/ranking";
import { formatScore } from "../../judge/tally";
import { isPresent, type Member } from "../../room/messages";
import { text } from "../../text/text";
import { room } from "../session";
import { SyncQuality } from "./sync";

export const players = (): Member[] =>
  room.roster.value?.members.filter((member) => member.role === "player") ?? [];

/** Only the server can give it, so no name can pass for it. */
export function HostBadge(): VNode {
  return <span class="chip host">{text.value.unnamed.host}</span>;
}

function Row({
  of,
  children,
}: {
  of: Pick<Member, "member" | "name" | "host">;
  children: ComponentChildren;
}): VNode {
  return (
    <li class={of.member === room.memberId.value ? "own" : undefined}>
      {of.host && <HostBadge />}
      <b>{of.name}</b>
      {children}
    </li>
  );
}

/** Everyone who played the song, best first. */
export function RankedPlayers({ ranking }: { ranking: ReadonlySignal<Ranking> }): VNode {
  const t = text.value;
  return (
    <ul class="members" aria-label={t.ranking}>
      {ranking.value.players.map((player) => (
        <Row key={player.member} of={player}>
          {player.hasLeft && <span class="state">{t.memberState.away}</span>}
          <span class="score">{formatScore(player.score)}</span>
        </Row>
      ))}
    </ul>
  );
}

/** The room's players with their state, sync and live score. */
export function Members({ withAway = false }): VNode {
  const t = text.value;
  const shown = players().filter((member) => withAway || isPresent(member));
  const roster = room.roster.value;
  const unlisted = roster ? roster.member_count - roster.members.length : 0;
  return (
    <ul class="members" aria-label={t.players}>
      {shown.map((member) => {
        const state = isPresent(member) ? (member.state ?? "loading") : "away";
        return (
          <Row key={member.member} of={member}>
            <span class={`state is-${state}`}>{t.memberState[state]}</span>
            {!!member.score && <span class="score">{formatScore(member.score)}</span>}
            {!!member.combo && <span class="combo">×{member.combo}</span>}
            {state !== "away" && !!member.error_bound_us && (
              <SyncQuality errorBoundUs={member.error_bound_us} />
            )}
          </Row>
        );
      })}
      {unlisted > 0 && <li class="note">{t.andMore(unlisted)}</li>}
    </ul>
  );
}
