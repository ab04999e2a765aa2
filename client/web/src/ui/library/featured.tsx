import type { VNode } from "preact";
import { type ChartEntry, chartPath } from "../../api/charts";
import { address } from "../../api/http";
import { text } from "../../text/text";
import { formatSize, formatTime } from "../format";
import { ReportSummary, RevisionBadge } from "../parts/chart_badges";
import { CoverGlow, CoverPlate } from "../parts/cover";
import { Icon } from "../parts/icon";
import { isPresent, players } from "../parts/members";
import { wakeDevice } from "../play/wake_device";
import { links } from "../route";

function PackageLinks({ title, path }: { title: string; path: string }): VNode {
  const t = text.value;
  const source = address(path);
  return (
    <p class="package" role="group" aria-label={title}>
      <span>{title}</span>
      <a href={source} download>
        <Icon name="download" /> {t.download}
      </a>
      <a href={`phira://import?src=${encodeURIComponent(source)}`}>
        <Icon name="open" /> {t.openInPhira}
      </a>
    </p>
  );
}

export function Featured({ entry, isCurrent }: { entry: ChartEntry; isCurrent: boolean }): VNode {
  const t = text.value;
  const waiting = players().filter(isPresent).length;
  const { notes, music_seconds: seconds } = entry.chart;
  const credits = [entry.composer, entry.charter && t.chartedBy(entry.charter)];
  const facts = [t.noteCount(notes), seconds && formatTime(seconds), formatSize(entry.size)];
  const path = chartPath(entry.id);
  return (
    <section class="featured">
      <CoverGlow entry={entry} />
      <CoverPlate entry={entry} />
      <div class="about">
        <h1>{entry.name || t.untitled}</h1>
        <p class="credits">{credits.filter(Boolean).join(" · ")}</p>
        <p class="chips">
          <RevisionBadge entry={entry} />
          <ReportSummary counts={entry.counts} />
          <span class="facts">{facts.filter(Boolean).join(" · ")}</span>
        </p>
        <p class="actions">
          {isCurrent && (
            <a class="button primary large" href={links.room}>
              <Icon name="play" /> {t.play}
              {waiting > 0 && <small>{t.inTheRoom(waiting)}</small>}
            </a>
          )}
          <a class={isCurrent ? "button" : "button primary large"} href={links.practice(entry.id)}>
            {t.practice}
          </a>
          <a class="button" href={links.autoplay(entry.id)} onClick={wakeDevice}>
            {t.autoplay}
          </a>
        </p>
        <div class="packages">
          <PackageLinks title={t.original} path={`${path}/package.pez`} />
          <PackageLinks title={t.phiraReady} path={`${path}/phira.pez`} />
        </div>
      </div>
    </section>
  );
}
