import type { ComponentChildren, VNode } from "preact";
import { type ChartEntry, chartPath, type Finding, type Report } from "../../api/charts";
import { getJson } from "../../api/http";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { formatTime } from "../format";
import { ReportSummary } from "../parts/chart_badges";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { useFetched } from "../use_fetched";
import { playFromBefore } from "./steer";

function placeOf({ file, line, beat, text_line: textLine }: Finding): string {
  const t = text.value;
  const inChart = [typeof line === "number" && t.line(line), beat && t.beat(beat)].filter(Boolean);
  return (inChart.length > 0 ? inChart : [file, textLine].filter(Boolean)).join(" · ");
}

/** A row of a list, which plays the room from just before `position` if it has one. */
export function PlayableRow({
  position,
  children,
}: {
  position: number | undefined;
  children: ComponentChildren;
}): VNode {
  const body = <span class="lines">{children}</span>;
  if (position === undefined) return <li>{body}</li>;
  return (
    <li>
      <button title={text.value.playFromHere} onClick={() => playFromBefore(position)}>
        {body}
        <time>
          <Icon name="play" /> {formatTime(position, 1)}
        </time>
      </button>
    </li>
  );
}

interface Props {
  findings: Finding[];
  /** The chart's, if it is the one in the room. Then a finding that has a time can be played. */
  offsetSeconds?: number;
}

export function FindingList({ findings, offsetSeconds }: Props): VNode {
  const t = text.value;
  return (
    <ul class="findings">
      {findings.map((finding, i) => {
        const { severity, rule, message, fix, seconds } = finding;
        const canPlay = typeof seconds === "number" && offsetSeconds !== undefined;
        return (
          <PlayableRow key={i} position={canPlay ? seconds + offsetSeconds : undefined}>
            <span class="chips">
              <span class={`chip ${severity}`}>{t.severities[severity]}</span>
              <code>{rule}</code>
              <small>{placeOf(finding)}</small>
            </span>
            <span>{message}</span>
            {fix && <small>{fix}</small>}
          </PlayableRow>
        );
      })}
    </ul>
  );
}

export function ChartFindings({ entry }: { entry: ChartEntry }): VNode {
  const t = text.value;
  const lang = settings.language.value;
  const getReport = (): Promise<Report> => getJson(`${chartPath(entry.id)}/report`, { lang });
  const { value: report, failure, retry } = useFetched(entry.id, getReport, [lang]);
  if (failure !== undefined) return <Failure failure={failure} onRetry={retry} />;
  if (!report) return <p class="note">{t.loading}</p>;
  return (
    <>
      <p class="chips">
        <ReportSummary counts={report.counts} />
      </p>
      <FindingList findings={report.findings} offsetSeconds={entry.chart.offset_seconds} />
      {Object.entries(report.omitted).map(([rule, count]) => (
        <p key={rule} class="note">
          {t.omitted(count, rule)}
        </p>
      ))}
    </>
  );
}
