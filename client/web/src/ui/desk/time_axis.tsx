import type { ComponentChildren, VNode } from "preact";
import type { Game } from "../../game/game";
import { clamp } from "../../math";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { shownPosition } from "./own_view";

const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** Where the desk's picture is, whether it shows the room or a place of its own. */
export const positionInPicture = (game: Game): number =>
  shownPosition.value ?? game.readout.position.value;

function Playhead({ game, seconds }: { game: Game; seconds: number }): VNode {
  const share = clamp(positionInPicture(game) / seconds, 0, 1);
  return <i class="playhead" style={{ left: `${(100 * share).toFixed(1)}%` }} />;
}

interface Props {
  game: Game;
  seconds: number;
  onPick?: (position: number) => void;
  children: ComponentChildren;
}

/** Lays plots over the length of the song, with the picture's position running across them. */
export function TimeAxis({ game, seconds, onPick, children }: Props): VNode {
  const onClick = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    onPick?.(((clientX - left) / width) * seconds);
  };
  return (
    <div class="time-axis">
      <div class="plots" onClick={onClick}>
        {children}
        <Playhead game={game} seconds={seconds} />
      </div>
      <p class="ticks">
        {TICKS.map((share) => (
          <small key={share}>{formatTime(share * seconds)}</small>
        ))}
      </p>
      <small class="axis-name">{text.value.musicTime}</small>
    </div>
  );
}
