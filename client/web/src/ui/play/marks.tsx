import type { VNode } from "preact";
import type { ChartEntry } from "../../api/charts";
import { answerMark, LONGEST_COMMENT, type Mark, putMark } from "../../api/feedback";
import { randomId } from "../../api/http";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { Author } from "../parts/author";
import { CommentForm } from "../parts/comment_form";
import { Icon } from "../parts/icon";
import { showToast, showFailure } from "../parts/toasts";
import { addMark, type OwnMark, useOwnMarks } from "./own_marks";

/** Marks the place with one tap. It listens for the touch, since a second finger fires no click. */
export function MarkButton({ game }: { game: Game }): VNode {
  const t = text.value;
  const markHere = (): void => {
    const entry = game.chart.peek()?.entry;
    if (!entry) return;
    const position = Math.max(game.readout.position.peek(), 0);
    showToast(t.marked(formatTime(position, 1)));
    const mark = { mark: randomId(), chart: entry.id, position, comment: "" };
    addMark(mark, entry.series).catch(showFailure);
  };
  return (
    <button
      class="round mark"
      aria-label={t.markHere}
      title={t.markHere}
      onPointerDown={markHere}
      // A click from the keyboard has no pointer event before it, and a `detail` of 0.
      onClick={({ detail }) => detail === 0 && markHere()}
    >
      <Icon name="flag" />
    </button>
  );
}

function Answers({ mark }: { mark: Mark }): VNode {
  const t = text.value.playtest;
  return (
    <div class="answers">
      {mark.answers.map((answer) => (
        <p key={answer.answer}>
          <Author of={answer} /> {answer.comment}
        </p>
      ))}
      {mark.resolved_at === null && (
        <CommentForm
          hint={t.answerHint}
          action={t.send}
          onSend={(comment) => answerMark(mark, comment)}
        />
      )}
    </div>
  );
}

function MarkRow({ mark: { draft, listed } }: { mark: OwnMark }): VNode {
  const t = text.value;
  const setComment = (comment: string): void => {
    putMark({ ...draft, comment }).then(() => showToast(t.commentSent), showFailure);
  };
  return (
    <div>
      <label>
        <Icon name="flag" /> {formatTime(draft.position, 1)}
        <input
          placeholder={t.commentHint}
          maxLength={LONGEST_COMMENT}
          enterKeyHint="send"
          defaultValue={draft.comment}
          onChange={({ currentTarget }) => setComment(currentTarget.value)}
        />
        {listed?.resolved_at && <span class="chip clean">{t.playtest.resolved}</span>}
      </label>
      {listed && listed.answers.length > 0 && <Answers mark={listed} />}
    </div>
  );
}

function MarkRows({ entry }: { entry: ChartEntry }): VNode {
  return (
    <div class="own-marks">
      {useOwnMarks(entry).map((mark) => (
        <MarkRow key={mark.draft.mark} mark={mark} />
      ))}
    </div>
  );
}

/** This device's marks on the game's chart, each with room for a comment, and with its answers. */
export function MarkComments({ game }: { game: Game }): VNode | null {
  const entry = game.chart.value?.entry;
  return entry ? <MarkRows entry={entry} /> : null;
}
