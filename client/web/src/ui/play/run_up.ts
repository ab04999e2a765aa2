import type { Game } from "../../game/game";

const COUNT_IN_SECONDS = 3;

/** Seconds of the music that take three real seconds at the game's rate. */
export function runUpOf(game: Game): number {
  return COUNT_IN_SECONDS * game.readout.segment.peek().rate;
}
