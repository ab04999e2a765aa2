import type { VNode } from "preact";
import { type ChartEntry, chartPath, type Finding, type Report } from "../../api/charts";
import { feedbackVersion, getDismissed, isDismissed, setDismissed } from "../../api/feedback";
import { address, getJson, localizedAddress } from "../../api/http";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { ReportSummary } from "../parts/chart_badges";
import { Icon, IconButton } from "../parts/icon";
import { Pending } from "../parts/pending";
import { showFailure } from "../parts/toasts";
import { useFetched } from "../use_fetched";
import { placeOfFinding } from "./own_view";
import { PlaceRow } from "./place_row";
import { useDeepReport } from "./use_deep_report";

function placeOf({ file, line, beat, text_line: textLine }: Finding): string {
  const t = text.value;
  const inChart = [typeof line === "number" && t.line(line), beat && t.beat(beat)].filter(Boolean);
  return inChart.length > 0 ? inChart.join(" · ") : [file, textLine].filter(Boolean).join(":");
}

interface Props {
  findings: Finding[];
  /** The stored revision that they are of. Then a finding that has a time can be shown. */
  chart?: string;
  /** The button that each gets, if any. */
  offers?: "dismiss" | "bringBack";
}

export function FindingList({ findings, chart, offers }: Props): VNode {
  const t = text.value;
  const actionFor = (finding: Finding): VNode | undefined =>
    chart && offers ? (
      <IconButton
        icon={offers === "dismiss" ? "close" : "again"}
        label={t.playtest[offers]}
        onClick={() => void setDismissed(chart, finding, offers === "dismiss").catch(showFailure)}
      />
    ) : undefined;
  return (
    <ul class="findings">
      {findings.map((finding, i) => {
        const { severity, rule, message, fix } = finding;
        const place = chart ? placeOfFinding(chart, finding) : undefined;
        return (
          <PlaceRow key={i} place={place} actions={actionFor(finding)}>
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
  const dismissals = useFetched(entry.id, () => getDismissed(entry.id), [feedbackVersion.value]);
  if (!report) return <Pending fetched={fetched} />;
  if (!dismissals.value && dismissals.failure === undefined)
    return <Pending fetched={dismissals} />;
  const dismissed = report.findings.filter((one) => isDismissed(one, dismissals.value ?? []));
  const open = report.findings.filter((one) => !dismissed.includes(one));
  const counts = { ...report.counts };
  for (const { severity } of dismissed) counts[severity]--;
  return (
    <>
      <p class="row report-heading">
        <span class="chips">
          <ReportSummary counts={counts} />
        </span>
        <a
          class="button quiet"
          href={localizedAddress(`${chartPath(entry.id)}/report`, { deep: 1, format: "html" })}
          download
        >
          <Icon name="download" /> {t.reportPage}
        </a>
      </p>
      {open.some(isMendedInDownload) && <FixedPackage entry={entry} />}
      <FindingList findings={open} chart={entry.id} offers="dismiss" />
      {Object.entries(report.omitted).map(([rule, count]) => (
        <p key={rule} class="note">
          {t.omitted(count, rule)}
        </p>
      ))}
      {dismissed.length > 0 && (
        <details>
          <summary>{t.playtest.dismissed(dismissed.length)}</summary>
          <FindingList findings={dismissed} chart={entry.id} offers="bringBack" />
        </details>
      )}
    </>
  );
}
