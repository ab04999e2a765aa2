import type { VNode } from "preact";
import { type Attempt, missesIn } from "../../../replay/attempts";
import type { Judgement } from "../../../replay/performance";
import { text } from "../../../text/text";
import { type Beats, formatBeat } from "../../../time/beats";
import { formatDate } from "../../format";
import { Pending } from "../../parts/pending";
import { gradeWithError } from "./fingers";
import type { Replays } from "./use_replays";

const MOST_FAULTS_LISTED = 60;

function describeAttempt(attempt: Attempt): string {
  const t = text.value;
  const { revision, inPassage, recordedAt } = attempt;
  const misses = t.missedOf(missesIn(attempt), inPassage.length);
  return [t.revision(revision), `${inPassage[0].rate}×`, misses, formatDate(recordedAt)].join(
    " · ",
  );
}

function describeFault(judgement: Judgement): string {
  const t = text.value.replays;
  const { reason } = judgement;
  const grade = gradeWithError(judgement);
  if (!reason) return grade;
  const why =
    reason.cause === "outOfTime"
      ? t.outOfTime(Math.round(1000 * reason.error))
      : t.causes[reason.cause];
  return t.because(grade, why);
}

interface Props {
  replays: Replays;
  /** The revision in the picture, and its beats. */
  chart: string;
  beats: Beats | undefined;
  onMove: (position: number) => void;
  onShowPlayed: (attempt: Attempt) => void;
}

/** Each note of the passage that was not Perfect. A click stops the picture there. */
function Faults({ replays, beats, onMove }: Props): VNode {
  const t = text.value;
  const faults = replays.shown
    .flatMap(({ attempt, color }) =>
      attempt.inPassage
        .filter(({ grade }) => grade !== "perfect")
        .map((judgement) => ({
          attempt,
          color,
          judgement,
          at: attempt.positionOf(judgement.note.time),
        })),
    )
    .sort((a, b) => a.at - b.at);
  if (faults.length === 0) return <p class="note">{t.replays.allPerfect}</p>;
  return (
    <ul class="faults" aria-label={t.replays.faults}>
      {faults.slice(0, MOST_FAULTS_LISTED).map(({ attempt, color, judgement, at }) => (
        <li key={`${attempt.key} ${judgement.note.id}`}>
          <button onClick={() => onMove(attempt.positionOf(judgement.shownAt))}>
            <i style={{ color }} />
            <b>{attempt.player}</b>
            <small>
              {beats && `${t.beat(formatBeat(beats.beatAt(at)))} · `}
              {t.noteKinds[judgement.note.kind]}
            </small>
            <span class={judgement.grade}>{describeFault(judgement)}</span>
          </button>
        </li>
      ))}
      {faults.length > MOST_FAULTS_LISTED && (
        <li class="note">{t.andMore(faults.length - MOST_FAULTS_LISTED)}</li>
      )}
    </ul>
  );
}

/** Says which replays were played on another revision, whose notes may have been other ones. */
function OtherRevisions({ replays, chart, onShowPlayed }: Props): VNode {
  const t = text.value.replays;
  const others = new Map(replays.shown.map(({ attempt }) => [attempt.chart, attempt]));
  others.delete(chart);
  return (
    <>
      {[...others.values()].map((attempt) => (
        <button key={attempt.chart} class="quiet" onClick={() => onShowPlayed(attempt)}>
          {t.showPlayed(attempt.revision)}
        </button>
      ))}
    </>
  );
}

/** Whose fingers are shown, from which of their runs, and what went wrong in those. */
export function ReplayBar(props: Props): VNode {
  const t = text.value.replays;
  const { fetched, people, chosen, choosePerson, chooseAttempt } = props.replays;
  if (!fetched.value) return <Pending fetched={fetched} />;
  if (people.length === 0) return <p class="note row">{t.none}</p>;
  const only = chosen ?? (people.length === 1 ? people[0] : undefined);
  return (
    <div class="replays">
      <div class="row">
        <div class="choice" role="group" aria-label={t.whose}>
          {people.length > 1 && (
            <button aria-pressed={!only} onClick={() => choosePerson(undefined)}>
              {t.allPlayers}
            </button>
          )}
          {people.map(({ id, name, color }) => (
            <button key={id} aria-pressed={id === only?.id} onClick={() => choosePerson(id)}>
              <i style={{ color }} /> {name}
            </button>
          ))}
        </div>
        {only && (
          <select
            aria-label={t.run}
            value={only.attempt.key}
            onChange={({ currentTarget }) => chooseAttempt(currentTarget.value)}
          >
            {only.attempts.map((attempt) => (
              <option key={attempt.key} value={attempt.key}>
                {describeAttempt(attempt)}
              </option>
            ))}
          </select>
        )}
        <OtherRevisions {...props} />
      </div>
      <Faults {...props} />
    </div>
  );
}
