import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Answer, answerMark, deleteMark, type Mark, setResolved } from "../../../api/feedback";
import { sender } from "../../../device";
import { text } from "../../../text/text";
import { formatDate, formatTime } from "../../format";
import { Author } from "../../parts/author";
import { CommentForm } from "../../parts/comment_form";
import { Icon, IconButton } from "../../parts/icon";
import { showFailure } from "../../parts/toasts";
import { showPlace } from "../own_view";

/** A player taps the flag a moment after what they mean. */
const REACTION_SECONDS = 1;

/** The desk signs as the host, whatever name its browser plays under. */
export const asHost = (): ReturnType<typeof sender> => ({
  ...sender(),
  player: text.peek().unnamed.host,
});

function confirmDelete(mark: Mark, answer?: Answer): void {
  const t = text.peek().playtest;
  const question = answer ? t.confirmDeleteAnswer(answer.player) : t.confirmDeleteMark(mark.player);
  if (confirm(question)) deleteMark(mark, answer).catch(showFailure);
}

/** A mark with its answers, and all that the host can do to it. `chart` is the shown revision. */
function MarkThread({ mark, chart }: { mark: Mark; chart: string }): VNode {
  const t = text.value;
  const [isAnswering, setIsAnswering] = useState(false);
  const isResolved = mark.resolved_at !== null;
  const watch = (): void => {
    const position = Math.max(mark.position - REACTION_SECONDS, 0);
    showPlace({ chart, position, end: mark.position, replays: true });
  };
  const sendAnswer = async (comment: string): Promise<void> => {
    await answerMark(mark, comment, asHost());
    setIsAnswering(false);
  };
  return (
    <li class={isResolved ? "thread resolved" : "thread"}>
      <div class="opening">
        <div class="lines">
          <span class="chips">
            <Author of={mark} />
            <button class="link" title={t.playtest.watch} onClick={watch}>
              <Icon name="flag" /> {formatTime(mark.position, 1)} · {t.beat(mark.beat)}
            </button>
            <small title={formatDate(mark.recorded_at)}>{t.revision(mark.revision)}</small>
            {isResolved && <span class="chip clean">{t.playtest.resolved}</span>}
          </span>
          {mark.comment ? <p>{mark.comment}</p> : <small>{t.playtest.noComment}</small>}
        </div>
        <IconButton
          icon="reply"
          label={t.playtest.answer}
          pressed={isAnswering}
          onClick={() => setIsAnswering(!isAnswering)}
        />
        <IconButton
          icon={isResolved ? "again" : "check"}
          label={isResolved ? t.playtest.reopen : t.playtest.resolve}
          onClick={() => void setResolved(mark, !isResolved).catch(showFailure)}
        />
        <IconButton
          icon="trash"
          label={t.playtest.deleteMark}
          onClick={() => confirmDelete(mark)}
        />
      </div>
      <div class="answers">
        {mark.answers.map((answer) => (
          <div key={answer.answer} class="answer">
            <p title={formatDate(answer.recorded_at)}>
              <Author of={answer} /> {answer.comment}
            </p>
            <IconButton
              icon="close"
              label={t.playtest.deleteAnswer}
              onClick={() => confirmDelete(mark, answer)}
            />
          </div>
        ))}
        {isAnswering && (
          <CommentForm
            hint={t.playtest.answerHint}
            action={t.playtest.send}
            takesFocus
            onSend={sendAnswer}
          />
        )}
      </div>
    </li>
  );
}

export function MarkThreads(props: { marks: Mark[]; chart: string; label?: string }): VNode {
  return (
    <ul class="threads" aria-label={props.label}>
      {props.marks.map((mark) => (
        <MarkThread key={mark.chart + mark.mark} mark={mark} chart={props.chart} />
      ))}
    </ul>
  );
}
