import type { VNode } from "preact";
import type { ChartEntry, Report } from "../../api/charts";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { formatSigned } from "../format";
import { Pending } from "../parts/pending";
import { FindingList } from "./findings";
import { visit } from "./steer";
import { TimeAxis } from "./time_axis";
import { useDeepReport } from "./use_deep_report";

type Timing = NonNullable<Report["timing"]>;

const TIMING_RULES = ["offset-mismatch", "tempo-drift", "media-damaged"];
/** The plot always shows this much on both sides of 0, so that a good chart looks level. */
const LEAST_REACH_MS = 25;
/** As shares of the height. The space above the range is for the caption. */
const LOW_Y = 0.92;
const RANGE_HEIGHT = 0.72;

function LagPlot({ points, seconds }: { points: Timing["points"]; seconds: number }): VNode {
  const t = text.value;
  const lags = points.map((point) => point.lag_ms);
  const low = Math.min(-LEAST_REACH_MS, ...lags);
  const high = Math.max(LEAST_REACH_MS, ...lags);
  const y = (lag: number): string =>
    (LOW_Y - (RANGE_HEIGHT * (lag - low)) / (high - low)).toFixed(4);
  const places = points.map((point) => `${point.music_time},${y(point.lag_ms)}`);
  return (
    <figure class="curve lag">
      <svg
        viewBox={`0 0 ${seconds} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t.lag.plot}
      >
        <path class="zero" d={`M0 ${y(0)}H${seconds}`} />
        <polyline points={places.join(" ")} />
        <path class="dots" d={places.map((place) => `M${place}h0`).join("")} />
      </svg>
      <figcaption>
        <b>{t.lag.plot}</b> {formatSigned(low)} … {formatSigned(high)} ms
      </figcaption>
    </figure>
  );
}

/** How the notes lie against the music. */
export function LagPanel({ entry, game }: { entry: ChartEntry; game: Game }): VNode {
  const t = text.value;
  const fetched = useDeepReport(entry);
  const report = fetched.value;
  if (!report) return <Pending fetched={fetched} />;
  const { timing } = report;
  const findings = report.findings.filter(({ rule }) => TIMING_RULES.includes(rule));
  const seconds = entry.chart.music_seconds ?? 1;
  return (
    <>
      {timing ? (
        <p>
          <b>{t.lag.lag(formatSigned(timing.lag_ms))}</b>{" "}
          <span class="note">
            {t.lag.details(formatSigned(timing.drift_ms), Math.round(100 * timing.confidence))}{" "}
            {timing.other_lag_ms !== null && t.lag.doubt(formatSigned(timing.other_lag_ms))}
          </span>
        </p>
      ) : (
        <p class="note">{t.lag.unclear}</p>
      )}
      {findings.length > 0 && <FindingList findings={findings} chart={entry.id} />}
      {timing && (
        <>
          <TimeAxis game={game} seconds={seconds} onPick={(position) => visit(entry.id, position)}>
            <LagPlot points={timing.points} seconds={seconds} />
          </TimeAxis>
          <p class="note">{t.lag.reading}</p>
        </>
      )}
    </>
  );
}
