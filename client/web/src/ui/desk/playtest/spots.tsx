import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Playtest, Spot } from "../../../api/playtest";
import { text } from "../../../text/text";
import { IconButton } from "../../parts/icon";
import { FindingList } from "../findings";
import { showPlace } from "../own_view";
import { isInRoom, loopAround } from "../steer";
import { BeforeAfter } from "./before_after";
import { MarkThreads } from "./mark_thread";
import { PassageButton } from "./passage_button";
import { nameAmong } from "./people";

const SPOTS_AT_FIRST = 6;
const NOTES_IN_A_CARD = 3;

interface Props {
  playtest: Playtest;
  /** The music's length. */
  seconds: number;
}

function Reasons({ spot }: { spot: Spot }): VNode {
  const t = text.value.playtest;
  const { misses, attempts, lean_ms: lean } = spot;
  const openMarks = spot.marks.filter((mark) => mark.resolved_at === null).length;
  return (
    <p class="chips">
      {/* A changed spot gives its misses as before and after. */}
      {misses > 0 && !spot.change && (
        <span class="chip error">{text.value.missedOf(misses, attempts)}</span>
      )}
      {lean !== null && spot.reasons.includes("lean") && (
        <span class="chip warning" title={t.leanExplained}>
          {t.leans(lean)}
        </span>
      )}
      {openMarks > 0 && <span class="chip hint">{t.markCount(openMarks)}</span>}
      {spot.change && <span class="chip">{t.changed}</span>}
    </p>
  );
}

function MissedNotes({ notes, chart }: { notes: Spot["notes"]; chart: string }): VNode {
  const t = text.value;
  return (
    <ul class="missed-notes">
      {notes.slice(0, NOTES_IN_A_CARD).map(({ line, note, type, beat, position, ...tally }) => {
        const place = { chart, position, end: position, line, notes: [{ line, note }] };
        return (
          <li key={`${line}:${note}`}>
            <button
              class="link"
              title={t.playtest.watch}
              onClick={() => showPlace({ ...place, replays: true })}
            >
              {t.line(line)} · {t.beat(beat)} · {t.noteKinds[type]}
            </button>{" "}
            <small>{t.missedOf(tally.misses, tally.attempts)}</small>
          </li>
        );
      })}
    </ul>
  );
}

function SpotCard({ spot, playtest: { chart, players }, seconds }: Props & { spot: Spot }): VNode {
  const t = text.value.playtest;
  const missedBy = spot.missed_by.map((index) => nameAmong(players[index], players));
  const notes = [...spot.notes, ...(spot.change?.notes ?? [])];
  return (
    <li class="spot">
      <header>
        <PassageButton chart={chart} passage={spot} notes={notes} />
        {isInRoom(chart) && (
          <IconButton
            icon="people"
            label={t.loopForRoom}
            onClick={() => loopAround(spot.start, spot.end, seconds)}
          />
        )}
      </header>
      <Reasons spot={spot} />
      {spot.change && <BeforeAfter {...spot.change} />}
      <MissedNotes notes={spot.notes} chart={chart} />
      {missedBy.length > 0 && <small>{t.missedBy(t.list(missedBy))}</small>}
      <MarkThreads marks={spot.marks} chart={chart} />
      <FindingList findings={spot.findings} chart={chart} offers="dismiss" />
      {spot.omitted_findings > 0 && <small>{t.moreFindings(spot.omitted_findings)}</small>}
    </li>
  );
}

/** One card for each passage that gives trouble, the worst first. */
export function Spots(props: Props): VNode {
  const t = text.value.playtest;
  const { spots } = props.playtest;
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? spots : spots.slice(0, SPOTS_AT_FIRST);
  return (
    <section class="part">
      <h3>{t.spots}</h3>
      {spots.length === 0 && <p class="note">{t.noSpots}</p>}
      <ul class="spots" aria-label={t.spots}>
        {shown.map((spot) => (
          // A spot's edges move as results come in. An answer that is being typed must stay.
          <SpotCard key={spot.marks.at(0)?.mark ?? spot.start} spot={spot} {...props} />
        ))}
      </ul>
      {shown.length < spots.length && (
        <button onClick={() => setShowsAll(true)}>{t.showAllSpots(spots.length)}</button>
      )}
    </section>
  );
}
