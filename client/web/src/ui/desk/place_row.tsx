import type { ComponentChildren, VNode } from "preact";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { Icon, IconButton } from "../parts/icon";
import { type Place, showPlace } from "./own_view";
import { isInRoom, playFromBefore } from "./steer";

interface Props {
  /** A row with none cannot be clicked. */
  place: Place | undefined;
  /** More buttons for the row's end. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A row of a list about places in the song. A click shows the place at the desk alone. */
export function PlaceRow({ place, actions, children }: Props): VNode {
  const t = text.value;
  const body = <span class="lines">{children}</span>;
  return (
    <li>
      {place ? (
        <button class="place" title={t.playtest.lookHere} onClick={() => showPlace(place)}>
          {body}
          <time>
            <Icon name="eye" /> {formatTime(place.position, 1)}
            <small>{t.musicTime}</small>
          </time>
        </button>
      ) : (
        body
      )}
      {place && isInRoom(place.chart) && (
        <IconButton
          icon="people"
          label={t.playFromHere}
          onClick={() => playFromBefore(place.position)}
        />
      )}
      {actions}
    </li>
  );
}
