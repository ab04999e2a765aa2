import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type ChartEntry, chartPath, type FloorTable } from "../../api/charts";
import { getJson } from "../../api/http";
import type { Game } from "../../game/game";
import { clamp } from "../../math";
import { settings } from "../../settings";
import { PiecewiseCubic } from "../../table/curves";
import { text } from "../../text/text";
import { Pending } from "../parts/pending";
import { useFetched } from "../use_fetched";
import { visit } from "./steer";
import { TimeAxis } from "./time_axis";

const SAMPLES = 1500;
const HEIGHT = 100;
// As shares of the height. The space above the range is for the caption.
const LOW_Y = 0.94;
const RANGE_HEIGHT = 0.72;
/** This share of the samples may leave the plot, or one jump at speed 9999 would flatten the rest. */
const OUTLIERS = 0.005;

const chosenLine = signal<{ series: string; index: number } | undefined>(undefined);

const short = (value: number): string => String(Number(value.toPrecision(4)));

function Curve({
  name,
  values,
  outliers,
}: {
  name: string;
  values: number[];
  outliers: number;
}): VNode {
  const sorted = [...values].sort((a, b) => a - b);
  const skipped = Math.floor(outliers * values.length);
  const low = Math.min(sorted[skipped], 0);
  const high = Math.max(sorted[sorted.length - 1 - skipped], low + 1);
  const y = (value: number): number =>
    HEIGHT * (LOW_Y - RANGE_HEIGHT * clamp((value - low) / (high - low), -1, 2));
  return (
    <figure class="curve">
      <svg
        viewBox={`0 0 ${SAMPLES} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={name}
      >
        <path class="zero" d={`M0 ${y(0)}H${SAMPLES}`} />
        <polyline points={values.map((value, x) => `${x},${y(value).toFixed(1)}`).join(" ")} />
      </svg>
      <figcaption>
        <b>{name}</b> {short(low)} … {short(high)}
      </figcaption>
    </figure>
  );
}

function LinePlot({
  line,
  entry,
}: {
  line: FloorTable["lines"][number];
  entry: ChartEntry;
}): VNode {
  const t = text.value;
  const { offset_seconds: offset, music_seconds: seconds } = entry.chart;
  const step = (seconds ?? 1) / SAMPLES;
  const [speeds, floors] = useMemo(() => {
    const floor = new PiecewiseCubic(line.t, line.c.flat());
    const speed = new PiecewiseCubic(
      line.t,
      line.c.flatMap(([, b, c, d]) => [b, 2 * c, 3 * d, 0]),
    );
    const times = Array.from({ length: SAMPLES + 1 }, (_, i) => i * step - offset);
    return [speed, floor].map((curve) => times.map((time) => curve.at(time)));
  }, [line]);
  const columns = new Set(line.notes.time.map((time) => Math.round((time + offset) / step)));
  return (
    <>
      <Curve name={t.speed} values={speeds} outliers={OUTLIERS} />
      <Curve name={t.floor} values={floors} outliers={0} />
      <svg
        class="note-ticks"
        viewBox={`0 0 ${SAMPLES} 1`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <path d={[...columns].map((x) => `M${x} 0v1`).join("")} />
      </svg>
    </>
  );
}

/** One line's speed and floor over the song. The line with the most notes comes first. */
export function SpeedPlot({ entry, game }: { entry: ChartEntry; game: Game }): VNode {
  const t = text.value;
  const model = settings.speedModel.value;
  const getFloors = (): Promise<FloorTable> =>
    getJson(`${chartPath(entry.id)}/floor`, { speed_model: model });
  const fetched = useFetched(entry.id, getFloors, [model]);
  const table = fetched.value;
  const chosen = chosenLine.value?.series === entry.series ? chosenLine.value.index : undefined;
  if (!table) return <Pending fetched={fetched} />;
  if (table.lines.length === 0) return <p class="note">{t.nothingFound}</p>;
  const busiest = table.lines.reduce((a, b) => (b.notes.time.length > a.notes.time.length ? b : a));
  const line = table.lines.find(({ index }) => index === chosen) ?? busiest;
  return (
    <>
      <div class="row">
        <select
          aria-label={t.judgeLine}
          value={line.index}
          onChange={({ currentTarget }) =>
            (chosenLine.value = { series: entry.series, index: Number(currentTarget.value) })
          }
        >
          {table.lines.map(({ index, notes }) => (
            <option key={index} value={index}>
              {t.line(index)} · {t.noteCount(notes.time.length)}
            </option>
          ))}
        </select>
        <span class="note">{t.plotHint}</span>
      </div>
      <TimeAxis
        game={game}
        seconds={entry.chart.music_seconds ?? 1}
        onPick={(position) => visit(entry.id, position)}
      >
        <LinePlot line={line} entry={entry} />
      </TimeAxis>
    </>
  );
}
