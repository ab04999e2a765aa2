import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { ChartEntry, ChartPage } from "../../api/charts";
import { getJson } from "../../api/http";
import { text } from "../../text/text";
import { formatDate } from "../format";
import { IconButton } from "../parts/icon";
import { Pending } from "../parts/pending";
import { showFailure } from "../parts/toasts";
import { room } from "../session";
import { useFetched } from "../use_fetched";
import { DiffView } from "./diff_view";
import { PinButton } from "./pin_button";
import { goToRevision } from "./steer";

/** The largest page that the server gives. */
const MOST_REVISIONS = 1000;

/** The id of the revision that the host has picked to compare with. */
const chosen = signal<string | undefined>(undefined);

/** The history of the room's chart. One revision of it is compared with the room's. */
export function RevisionsPanel({ entry }: { entry: ChartEntry }): VNode {
  const t = text.value;
  const getSeries = (): Promise<ChartPage> =>
    getJson("/api/v1/charts", { series: entry.series, limit: MOST_REVISIONS });
  const fetched = useFetched(entry.series, getSeries, [room.libraryVersion.value]);
  const page = fetched.value;
  if (!page) return <Pending fetched={fetched} />;
  const others = page.charts.filter(({ id }) => id !== entry.id);
  const compared =
    others.find(({ id }) => id === chosen.value) ??
    others.find(({ revision }) => revision < entry.revision) ??
    others.at(-1);
  const waitingId = room.roster.value?.pending_chart;
  return (
    <div class="revisions">
      <ul aria-label={t.tabs.revisions}>
        {page.charts.map((revision) => (
          <li key={revision.id} class={revision === compared ? "compared" : undefined}>
            <button class="pick" title={t.compareWith} onClick={() => (chosen.value = revision.id)}>
              <span class="lines">
                <span class="chips">
                  <b>{t.revision(revision.revision)}</b>
                  {revision.id === entry.id && <span class="chip clean">{t.inUse}</span>}
                  {revision.id === waitingId && <span class="chip">{t.waitsForRoom}</span>}
                </span>
                <small>
                  {formatDate(revision.uploaded_at)} · {t.arrivals[revision.source]}
                </small>
              </span>
            </button>
            <PinButton entry={revision} />
            <IconButton
              icon="again"
              label={t.goBackTo}
              disabled={revision.id === entry.id && !waitingId}
              onClick={() => void goToRevision(revision.id).catch(showFailure)}
            />
          </li>
        ))}
      </ul>
      {compared ? <DiffView from={compared} to={entry} /> : <p class="note">{t.onlyRevision}</p>}
    </div>
  );
}
