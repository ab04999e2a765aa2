import type { VNode } from "preact";
import { putMark } from "../../../api/feedback";
import { randomId } from "../../../api/http";
import type { Playtest } from "../../../api/playtest";
import type { Game } from "../../../game/game";
import { text } from "../../../text/text";
import { formatTime } from "../../format";
import { CommentForm } from "../../parts/comment_form";
import { Icon } from "../../parts/icon";
import { ownGame } from "../own_view";
import { positionInPicture } from "../time_axis";
import { asHost, MarkThreads } from "./mark_thread";

const markedPosition = (game: Game): number => Math.max(positionInPicture(game), 0);

/** By itself, since it changes with each frame. */
function MarkLabel({ game }: { game: Game }): VNode {
  return (
    <>
      <Icon name="flag" /> {text.value.playtest.markAt(formatTime(markedPosition(game), 1))}
    </>
  );
}

/** All marks, and the host's way to add one at the moment in the picture. */
export function MarksSection({ playtest, game }: { playtest: Playtest; game: Game }): VNode {
  const t = text.value.playtest;
  const { chart, marks } = playtest;
  const open = marks.filter((mark) => mark.resolved_at === null);
  const resolved = marks.filter((mark) => mark.resolved_at !== null);
  const add = (comment: string): Promise<void> => {
    // After a save, the desk's own view may still show the revision before.
    const inPicture = ownGame.peek()?.chart.peek()?.entry.id ?? chart;
    const mark = { mark: randomId(), chart: inPicture, position: markedPosition(game), comment };
    return putMark(mark, asHost());
  };
  return (
    <section class="part">
      <h3>{t.marks}</h3>
      {marks.length === 0 && <p class="note">{t.noMarks}</p>}
      <MarkThreads marks={open} chart={chart} label={t.marks} />
      <CommentForm hint={t.newMark} action={<MarkLabel game={game} />} mayBeEmpty onSend={add} />
      {resolved.length > 0 && (
        <details>
          <summary>{t.resolvedMarks(resolved.length)}</summary>
          <MarkThreads marks={resolved} chart={chart} label={t.resolved} />
        </details>
      )}
    </section>
  );
}
