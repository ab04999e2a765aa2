import type { VNode } from "preact";
import { chartPath } from "../../api/charts";
import { randomId } from "../../api/http";
import { postReliably } from "../../api/outbox";
import type { RequestBody } from "../../api/schema";
import type { Game } from "../../game/game";
import { remembered, settings } from "../../settings";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { Icon } from "../parts/icon";
import { showToast, showFailure } from "../parts/toasts";

const LONGEST_COMMENT = 200;

/** A place that this player has pointed out to the charter. */
interface OwnMark {
  mark: string;
  chart: string;
  series: string;
  position: number;
  comment: string;
}

/** Of all charts, for as long as the tab is open. */
const ownMarks = remembered<OwnMark[]>("marks", [], {
  isValid: Array.isArray,
  storage: "sessionStorage",
});

function send({ chart, mark, position, comment }: OwnMark): Promise<void> {
  const body: RequestBody<"post", "/api/v1/charts/{id}/marks"> = {
    mark,
    position,
    comment,
    player: settings.name.peek(),
  };
  return postReliably(`${chartPath(chart)}/marks`, body);
}

/** Marks the place with one tap. It listens for the touch, since a second finger fires no click. */
export function MarkButton({ game }: { game: Game }): VNode {
  const t = text.value;
  const addMark = (): void => {
    const entry = game.chart.peek()?.entry;
    if (!entry) return;
    const position = Math.max(game.readout.position.peek(), 0);
    const mark = { mark: randomId(), chart: entry.id, series: entry.series, position, comment: "" };
    ownMarks.value = [...ownMarks.value, mark];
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

/** The marks on any revision of the game's chart, newest first, each with room for a comment. */
export function MarkComments({ game }: { game: Game }): VNode {
  const t = text.value;
  const series = game.chart.value?.entry.series;
  const marks = ownMarks.value.filter((mark) => mark.series === series).reverse();
  const setComment = (mark: OwnMark, comment: string): void => {
    const commented = { ...mark, comment };
    ownMarks.value = ownMarks.value.map((other) => (other.mark === mark.mark ? commented : other));
    send(commented).then(() => showToast(t.commentSent), showFailure);
  };
  return (
    <div class="own-marks">
      {marks.map((mark) => (
        <label key={mark.mark}>
          <Icon name="flag" /> {formatTime(mark.position, 1)}
          <input
            placeholder={t.commentHint}
            maxLength={LONGEST_COMMENT}
            enterKeyHint="send"
            defaultValue={mark.comment}
            onChange={({ currentTarget }) => setComment(mark, currentTarget.value)}
          />
        </label>
      ))}
    </div>
  );
}
