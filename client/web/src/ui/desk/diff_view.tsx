import type { VNode } from "preact";
import { type ChartEntry, chartPath } from "../../api/charts";
import { getJson } from "../../api/http";
import { type Change, CHANGES, type Diff } from "../../api/playtest";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { Pending } from "../parts/pending";
import { useFetched } from "../use_fetched";
import { FindingList } from "./findings";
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
];

function shown(value: unknown): string {
  return typeof value === "number" ? `${Number(value.toFixed(4))}` : (JSON.stringify(value) ?? "–");
}

/** Such as "positionX 0 → 200", under RPE's own names. */
function detailsOf({ before, after }: Change): string {
  const fields = { ...before, ...after };
  const keys =
    before && after ? Object.keys(fields) : IDENTIFYING_KEYS.filter((key) => key in fields);
  const values = (key: string): string =>
    [before, after].flatMap((side) => (side ? [shown(side[key])] : [])).join(" → ");
  return keys.map((key) => `${key} ${values(key)}`).join(", ");
}

/** What has changed from one revision to the one in the room. */
export function DiffView({ from, to }: { from: ChartEntry; to: ChartEntry }): VNode {
  const t = text.value;
  const getDiff = (): Promise<Diff> => getJson(`${chartPath(to.id)}/diff`, { from: from.id });
  const fetched = useFetched(from.id + to.id, getDiff, [settings.language.value]);
  const diff = fetched.value;
  if (!diff) return <Pending fetched={fetched} />;
  const offset = to.chart.offset_seconds;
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
      {diff.findings.new.length > 0 && <h3>{t.newFindings}</h3>}
      <FindingList findings={diff.findings.new} offsetSeconds={offset} />
      {diff.findings.gone.length > 0 && <h3>{t.goneFindings}</h3>}
      <FindingList findings={diff.findings.gone} />
      {diff.changes.length > 0 && <h3>{t.changesHeading}</h3>}
      <ul class="findings">
        {diff.changes.map((change, i) => {
          const { kind, line, beat, seconds } = change;
          const place = [line !== null && t.line(line), beat && t.beat(beat)];
          return (
            <PlaceRow key={i} position={seconds === null ? undefined : seconds + offset}>
              <span class="chips">
                <span class={`chip ${TONES[change.change]}`}>{t.changes[change.change]}</span>
                <code>{kind}</code>
                <span>{place.filter(Boolean).join(" · ")}</span>
              </span>
              <small>{detailsOf(change)}</small>
            </PlaceRow>
          );
        })}
      </ul>
      {diff.omitted > 0 && <p class="note">{t.moreChanges(diff.omitted)}</p>}
    </section>
  );
}
