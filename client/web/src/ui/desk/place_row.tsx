import type { ComponentChildren, VNode } from "preact";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { Icon } from "../parts/icon";
import { playFromBefore } from "./steer";

interface Props {
  /** Seconds of the music. A row with none cannot be clicked. */
  position: number | undefined;
  /** With this, a click loops the place. Without, it plays the room from just before it. */
  onLoop?: () => void;
  children: ComponentChildren;
}

/** A row of a list about places in the song, which takes the room there. */
export function PlaceRow({ position, onLoop, children }: Props): VNode {
  const t = text.value;
  const body = <span class="lines">{children}</span>;
  if (position === undefined) return <li>{body}</li>;
  return (
    <li>
      <button
        title={onLoop ? t.loopThisPlace : t.playFromHere}
        onClick={onLoop ?? (() => playFromBefore(position))}
      >
        {body}
        <time>
          <Icon name={onLoop ? "loop" : "play"} /> {formatTime(position, 1)}
          <small>{t.musicTime}</small>
        </time>
      </button>
    </li>
  );
}
