import type { VNode } from "preact";
import type { ChartEntry } from "../../api/charts";
import { type Change, CHANGES, type Diff, getDiff } from "../../api/playtest";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { Pending } from "../parts/pending";
import { useFetched } from "../use_fetched";
import { FindingList } from "./findings";
import type { Place } from "./own_view";
import { PlaceRow } from "./place_row";

const TONES = { added: "clean", removed: "error", changed: "warning" };

/** Enough to know a note or event by, of the many fields of one that was added or removed. */
const IDENTIFYING_KEYS = [
  "type",
  "positionX",
  "start",
  "end",
  "endTime",
  "easingType",
  "bpm",
  "Name",
  "notes",
];

function shown(value: unknown): string {
  return typeof value === "number" ? `${Number(value.toFixed(4))}` : (JSON.stringify(value) ?? "–");
}

/** Such as "positionX 0 → 200", under RPE's own names. */
function detailsOf({ kind, before, after }: Change): string {
  const fields = { ...before, ...after };
  const keys =
    (before && after) || kind === "info"
      ? Object.keys(fields)
      : IDENTIFYING_KEYS.filter((key) => key in fields);
  const values = (key: string): string =>
    [before, after].flatMap((side) => (side ? [shown(side[key])] : [])).join(" → ");
  return keys.map((key) => `${key} ${values(key)}`).join(", ");
}

/** Such as "Line 3 (was line 2) · layer 1 · beat 8:0/1". */
function whereOf({ line, from_line: fromLine = null, layer, beat }: Change): string {
  const t = text.value;
  const was = fromLine !== null && fromLine !== line ? ` (${t.playtest.wasLine(fromLine)})` : "";
  const parts = [
    line !== null && t.line(line) + was,
    layer !== null && t.playtest.layer(layer),
    beat && t.beat(beat),
  ];
  return parts.filter(Boolean).join(" · ");
}

function placeOfChange({ kind, line, seconds }: Change, to: ChartEntry): Place | undefined {
  if (seconds === null) return undefined;
  const place = { chart: to.id, position: seconds + to.chart.offset_seconds };
  return line === null ? place : { ...place, line, notes: kind === "note" ? [{ line }] : [] };
}

/** Such as "0–23 → 1–24". */
function moveOf({ from, to, count }: Required<Diff>["moved_lines"][number]): string {
  const range = (first: number): string =>
    count > 1 ? `${first}–${first + count - 1}` : `${first}`;
  return `${range(from)} → ${range(to)}`;
}

/** What has changed from one revision to the one that is shown. */
export function DiffView({ from, to }: { from: ChartEntry; to: ChartEntry }): VNode {
  const t = text.value;
  const fetched = useFetched(from.id + to.id, () => getDiff(from.id, to.id), [
    settings.language.value,
  ]);
  const diff = fetched.value;
  if (!diff) return <Pending fetched={fetched} />;
  const moves = (diff.moved_lines ?? []).map(moveOf);
  const files = diff.files.map(({ name, change }) => `${name} (${t.changes[change]})`);
  return (
    <section class="diff" aria-label={t.changesHeading}>
      <p class="chips">
        <b>
          {t.revision(from.revision)} → {t.revision(to.revision)}
        </b>
        {CHANGES.map((change) => (
          <span key={change} class={`chip ${TONES[change]}`}>
            {t.changes[change]} {diff.counts[change]}
          </span>
        ))}
      </p>
      {files.length > 0 && <p class="note">{t.filesChanged(files.join(", "))}</p>}
      {moves.length > 0 && <p class="note">{t.playtest.movedLines(moves)}</p>}
      {diff.changes.length + moves.length === 0 && <p class="note">{t.playtest.noChanges}</p>}
      {diff.findings.new.length > 0 && <h3>{t.newFindings}</h3>}
      <FindingList findings={diff.findings.new} chart={to.id} />
      {diff.findings.gone.length > 0 && <h3>{t.goneFindings}</h3>}
      <FindingList findings={diff.findings.gone} />
      {diff.changes.length > 0 && <h3>{t.changesHeading}</h3>}
      <ul class="findings">
        {diff.changes.map((change, i) => (
          <PlaceRow key={i} place={placeOfChange(change, to)}>
            <span class="chips">
              <span class={`chip ${TONES[change.change]}`}>{t.changes[change.change]}</span>
              <code>{change.kind}</code>
              <span>{whereOf(change)}</span>
            </span>
            <small>{detailsOf(change)}</small>
          </PlaceRow>
        ))}
      </ul>
      {diff.omitted > 0 && <p class="note">{t.moreChanges(diff.omitted)}</p>}
    </section>
  );
}
