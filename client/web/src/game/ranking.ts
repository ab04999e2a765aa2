import { isPresent, type Member } from "../room/messages";

export type RankedPlayer = Pick<Member, "member" | "name" | "host"> & {
  score: number;
  hasLeft: boolean;
};

/** Everyone who has played in the same pass as one run of this device, best first. */
export interface Ranking {
  run: string;
  players: RankedPlayer[];
}

/**
 * The ranking with the room's latest scores. One who has left keeps their place. One who was away
 * all along gets none, since their score is from an earlier pass.
 */
export function rankingWith(ranking: Ranking, members: readonly Member[]): Ranking {
  const players = new Map(
    ranking.players.map((player) => [player.member, { ...player, hasLeft: true }]),
  );
  for (const entry of members) {
    const { member, name, host, role, state } = entry;
    const known = players.get(member);
    const score = entry.score ?? known?.score ?? 0;
    const takesPart = role === "player" && isPresent(entry) && (state === "playing" || score > 0);
    if (known || takesPart) {
      players.set(member, { member, name, host, score, hasLeft: !isPresent(entry) });
    }
  }
  return { run: ranking.run, players: [...players.values()].sort((a, b) => b.score - a.score) };
}
