import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { ChartEntry } from "../../api/charts";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { formatDate } from "../format";
import { IconButton } from "../parts/icon";
import { Pending } from "../parts/pending";
import { showFailure } from "../parts/toasts";
import { room } from "../session";
import { DiffView } from "./diff_view";
import { PinButton } from "./pin_button";
import { playedRuns, usePlaytest } from "./playtest/use_playtest";
import { goToRevision, isInRoom } from "./steer";
import { positionInPicture } from "./time_axis";
import { showRevision, useRevisions } from "./use_shown_chart";

/** The id of the revision that the host has picked to compare with. */
const chosen = signal<string | undefined>(undefined);

/** The history of a chart. One revision of it is compared with the one that is shown. */
export function RevisionsPanel({ entry, game }: { entry: ChartEntry; game: Game }): VNode {
  const t = text.value;
  const fetched = useRevisions(entry);
  const runs = playedRuns(usePlaytest(entry, { scope: "series" }).value);
  const revisions = fetched.value;
  if (!revisions) return <Pending fetched={fetched} />;
  const others = revisions.filter(({ id }) => id !== entry.id);
  const compared =
    others.find(({ id }) => id === chosen.value) ??
    others.find(({ revision }) => revision < entry.revision) ??
    others.at(-1);
  const waitingId = room.roster.value?.pending_chart;
  return (
    <div class="revisions">
      <ul aria-label={t.tabs.revisions}>
        {revisions.map((revision) => (
          <li key={revision.id} class={revision === compared ? "compared" : undefined}>
            <button class="pick" title={t.compareWith} onClick={() => (chosen.value = revision.id)}>
              <span class="lines">
                <span class="chips">
                  <b>{t.revision(revision.revision)}</b>
                  {isInRoom(revision.id) && <span class="chip clean">{t.inUse}</span>}
                  {revision.id === waitingId && <span class="chip">{t.waitsForRoom}</span>}
                  {runs.has(revision.id) && (
                    <span class="chip hint">{t.playtest.played(runs.get(revision.id) ?? 0)}</span>
                  )}
                </span>
                <small>
                  {formatDate(revision.uploaded_at)} · {t.arrivals[revision.source]}
                </small>
              </span>
            </button>
            <IconButton
              icon="eye"
              label={t.playtest.showRevision}
              pressed={revision.id === entry.id}
              onClick={() => showRevision(revision.id, positionInPicture(game))}
            />
            <PinButton entry={revision} />
            <IconButton
              icon="again"
              label={t.goBackTo}
              disabled={isInRoom(revision.id) && !waitingId}
              onClick={() => void goToRevision(revision.id).catch(showFailure)}
            />
          </li>
        ))}
      </ul>
      {compared ? <DiffView from={compared} to={entry} /> : <p class="note">{t.onlyRevision}</p>}
    </div>
  );
}
