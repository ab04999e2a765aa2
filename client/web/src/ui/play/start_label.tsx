import type { VNode } from "preact";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { Icon } from "../parts/icon";

/** What the main button will do: resume, play again, or else `fromTheTop`. */
export function StartLabel({ game, fromTheTop }: { game: Game; fromTheTop: string }): VNode {
  const t = text.value;
  const isMidSong = game.readout.isMidSong.value;
  const isAgain = !isMidSong && game.scores.result.value !== undefined;
  const label = isAgain ? t.playAgain : fromTheTop;
  return (
    <>
      <Icon name={isAgain ? "again" : "play"} /> {isMidSong ? t.resume : label}
    </>
  );
}
