import type { VNode } from "preact";
import { type ChartEntry, chartPath, type Finding, type Report } from "../../api/charts";
import { address, getJson, localizedAddress } from "../../api/http";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { ReportSummary } from "../parts/chart_badges";
import { Icon } from "../parts/icon";
import { Pending } from "../parts/pending";
import { useFetched } from "../use_fetched";
import { PlaceRow } from "./place_row";
import { useDeepReport } from "./use_deep_report";

function placeOf({ file, line, beat, text_line: textLine }: Finding): string {
  const t = text.value;
  const inChart = [typeof line === "number" && t.line(line), beat && t.beat(beat)].filter(Boolean);
  return inChart.length > 0 ? inChart.join(" · ") : [file, textLine].filter(Boolean).join(":");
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
          <PlaceRow key={i} position={canPlay ? seconds + offsetSeconds : undefined}>
            <span class="chips">
              <span class={`chip ${severity}`}>{t.severities[severity]}</span>
              <code>{rule}</code>
              <small>{placeOf(finding)}</small>
            </span>
            <span>{message}</span>
            {fix && <small>{fix}</small>}
          </PlaceRow>
        );
      })}
    </ul>
  );
}

/** The download keeps the charter's offset. */
const isMendedInDownload = ({ rule, fix }: Finding): boolean =>
  rule !== "offset-mismatch" && fix.includes("chartctl fix");

/** For a host with no terminal: the server runs the command that the findings recommend. */
function FixedPackage({ entry }: { entry: ChartEntry }): VNode {
  const t = text.value;
  return (
    <p class="row">
      <span class="note lines">{t.fixWithoutTerminal}</span>
      <a class="button" href={address(`${chartPath(entry.id)}/phira.pez`)} download>
        <Icon name="download" /> {t.phiraReady}
      </a>
    </p>
  );
}

export function ChartFindings({ entry }: { entry: ChartEntry }): VNode {
  const t = text.value;
  const getReport = (): Promise<Report> => getJson(`${chartPath(entry.id)}/report`);
  const fetched = useFetched(entry.id, getReport, [settings.language.value]);
  // The plain report is there at once, and the deep one has all of its findings.
  const report = useDeepReport(entry).value ?? fetched.value;
  if (!report) return <Pending fetched={fetched} />;
  return (
    <>
      <p class="row report-heading">
        <span class="chips">
          <ReportSummary counts={report.counts} />
        </span>
        <a
          class="button quiet"
          href={localizedAddress(`${chartPath(entry.id)}/report`, { deep: 1, format: "html" })}
          download
        >
          <Icon name="download" /> {t.reportPage}
        </a>
      </p>
      {report.findings.some(isMendedInDownload) && <FixedPackage entry={entry} />}
      <FindingList findings={report.findings} offsetSeconds={entry.chart.offset_seconds} />
      {Object.entries(report.omitted).map(([rule, count]) => (
        <p key={rule} class="note">
          {t.omitted(count, rule)}
        </p>
      ))}
    </>
  );
}
