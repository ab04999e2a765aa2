import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { chartPath } from "../../api/charts";
import { randomId } from "../../api/http";
import { deliver } from "../../api/outbox";
import type { RequestBody } from "../../api/schema";
import type { Game } from "../../game/game";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { Icon } from "../parts/icon";
import { tell, tellFailure } from "../parts/toasts";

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
  return deliver(`${chartPath(chart)}/marks`, body);
}

/** Marks the place with one tap. It answers the touch itself: a second finger makes no click. */
export function MarkButton({ game, marks }: { game: Game; marks: Signal<OwnMark[]> }): VNode {
  const t = text.value;
  const drop = (): void => {
    const chart = game.chart.peek()?.entry.id;
    if (!chart) return;
    const position = Math.max(game.readout.position.peek(), 0);
    const mark = { mark: randomId(), chart, position, comment: "" };
    marks.value = [...marks.value, mark];
    tell(t.marked(formatTime(position, 1)));
    send(mark).catch(tellFailure);
  };
  return (
    <button
      class="round mark"
      aria-label={t.markHere}
      title={t.markHere}
      onPointerDown={drop}
      onClick={({ detail }) => detail === 0 && drop()}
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
              send(mark).then(() => tell(t.commentSent), tellFailure);
            }}
          />
        </label>
      ))}
    </div>
  );
}
