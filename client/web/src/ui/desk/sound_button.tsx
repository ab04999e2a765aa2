import type { VNode } from "preact";
import { unlockSound } from "../../audio/output";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { IconButton } from "../parts/icon";

/** Switches the game's sound on this device alone. */
export function SoundButton({ game }: { game: Game }): VNode {
  const toggle = (): void => {
    unlockSound();
    game.muted.value = !game.muted.value;
  };
  return (
    <IconButton
      icon="sound"
      label={text.value.soundHere}
      pressed={!game.muted.value}
      onClick={toggle}
    />
  );
}
