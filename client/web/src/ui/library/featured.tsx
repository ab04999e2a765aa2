import type { VNode } from "preact";
import type { ChartEntry } from "../../api/charts";
import { isPresent } from "../../room/messages";
import { text } from "../../text/text";
import { formatSize, formatTime } from "../format";
import { ReportSummary, RevisionBadge } from "../parts/chart_badges";
import { CoverGlow, CoverPlate } from "../parts/cover";
import { Icon } from "../parts/icon";
import { players } from "../parts/members";
import { wakeDevice } from "../play/wake_device";
import { links } from "../route";
import { Downloads } from "./downloads";

export function Featured({ entry, isCurrent }: { entry: ChartEntry; isCurrent: boolean }): VNode {
  const t = text.value;
  const waiting = players().filter(isPresent).length;
  const { notes, music_seconds: seconds } = entry.chart;
  const credits = [entry.composer, entry.charter && t.chartedBy(entry.charter)];
  const facts = [t.noteCount(notes), seconds && formatTime(seconds), formatSize(entry.size)];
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
      </div>
      <Downloads id={entry.id} />
    </section>
  );
}
