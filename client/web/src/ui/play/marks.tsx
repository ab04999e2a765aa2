import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { chartPath } from "../../api/charts";
import { randomId } from "../../api/http";
import { postReliably } from "../../api/outbox";
import type { RequestBody } from "../../api/schema";
import type { Game } from "../../game/game";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { Icon } from "../parts/icon";
import { showToast, showFailure } from "../parts/toasts";

const LONGEST_COMMENT = 200;
const MARKS_LISTED = 3;

/** A place that this player has pointed out to the charter. */
export interface OwnMark {
  mark: string;
  chart: string;
  position: number;
  comment: string;
}

function send({ chart, ...mark }: OwnMark): Promise<void> {
  const body: RequestBody<"post", "/api/v1/charts/{id}/marks"> = {
    ...mark,
    player: settings.name.peek(),
  };
  return postReliably(`${chartPath(chart)}/marks`, body);
}

/** Marks the place with one tap. It listens for the touch, since a second finger fires no click. */
export function MarkButton({ game, marks }: { game: Game; marks: Signal<OwnMark[]> }): VNode {
  const t = text.value;
  const addMark = (): void => {
    const chart = game.chart.peek()?.entry.id;
    if (!chart) return;
    const position = Math.max(game.readout.position.peek(), 0);
    const mark = { mark: randomId(), chart, position, comment: "" };
    marks.value = [...marks.value, mark];
    showToast(t.marked(formatTime(position, 1)));
    send(mark).catch(showFailure);
  };
  return (
    <button
      class="round mark"
      aria-label={t.markHere}
      title={t.markHere}
      onPointerDown={addMark}
      // A click from the keyboard has no pointer event before it, and a `detail` of 0.
      onClick={({ detail }) => detail === 0 && addMark()}
    >
      <Icon name="flag" />
    </button>
  );
}

/** The latest marks, each with room for a comment. */
export function MarkComments({ marks }: { marks: Signal<OwnMark[]> }): VNode {
  const t = text.value;
  return (
    <div class="own-marks">
      {marks.value.slice(-MARKS_LISTED).map((mark) => (
        <label key={mark.mark}>
          <Icon name="flag" /> {formatTime(mark.position, 1)}
          <input
            placeholder={t.commentHint}
            maxLength={LONGEST_COMMENT}
            enterKeyHint="send"
            defaultValue={mark.comment}
            onChange={({ currentTarget }) => {
              mark.comment = currentTarget.value;
              send(mark).then(() => showToast(t.commentSent), showFailure);
            }}
          />
        </label>
      ))}
    </div>
  );
}
