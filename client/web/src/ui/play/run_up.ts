import type { Game } from "../../game/game";
import { COUNT_IN_SECONDS } from "../../room/playback_rules";

/** Seconds of the music that take three real seconds at the game's rate. */
export function runUpOf(game: Game): number {
  return COUNT_IN_SECONDS * game.readout.segment.peek().rate;
}
