import type { VNode } from "preact";
import { type ChartEntry, type Report, SEVERITIES } from "../../api/charts";
import { text } from "../../text/text";

export function LevelBadge({ level }: { level: string }): VNode | null {
  const tier = /^(EZ|HD|IN|AT)/i.exec(level)?.[1].toLowerCase() ?? "other";
  return level === "" ? null : <span class={`level ${tier}`}>{level}</span>;
}

export function RevisionBadge({ entry }: { entry: ChartEntry }): VNode {
  return (
    <span class="chip revision" title={entry.id}>
      {text.value.revision(entry.revision)}
    </span>
  );
}

export function ReportSummary({ counts }: Pick<Report, "counts">): VNode {
  const t = text.value;
  const found = SEVERITIES.filter((severity) => counts[severity] > 0);
  return (
    <>
      {found.length === 0 && <span class="chip clean">{t.noFindings}</span>}
      {found.map((severity) => (
        <span key={severity} class={`chip ${severity}`}>
          {t.findingCount[severity](counts[severity])}
        </span>
      ))}
    </>
  );
}
