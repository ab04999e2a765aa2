import type { VNode } from "preact";
import type { ChartEntry, ChartPage } from "../../../api/charts";
import { getJson } from "../../../api/http";
import type { Game } from "../../../game/game";
import { text } from "../../../text/text";
import { Icon } from "../../parts/icon";
import { room } from "../../session";
import { useFetched } from "../../use_fetched";
import { backToRoom } from "../own_view";
import { SoundButton } from "../sound_button";

function RevisionChoice({
  entry,
  onChoose,
}: {
  entry: ChartEntry;
  onChoose: (id: string) => void;
}): VNode {
  const t = text.value;
  const { series } = entry;
  const getRevisions = (): Promise<ChartPage> => getJson("/api/v1/charts", { series });
  const listed = useFetched(series, getRevisions, [room.libraryVersion.value]).value?.charts ?? [];
  const revisions = listed.some(({ id }) => id === entry.id) ? listed : [...listed, entry];
  return (
    <select
      aria-label={t.ownView.revision}
      value={entry.id}
      onChange={({ currentTarget }) => onChoose(currentTarget.value)}
    >
      {revisions.map(({ id, revision }) => (
        <option key={id} value={id}>
          {t.revision(revision)}
        </option>
      ))}
    </select>
  );
}

interface Props {
  game: Game;
  roomGame: Game;
  /** Nothing while it is being fetched. */
  entry: ChartEntry | undefined;
  onRevision: (id: string) => void;
}

/** Says that this is not the room, and leads back to it. */
export function OwnHeader({ game, roomGame, entry, onRevision }: Props): VNode {
  const t = text.value;
  const inRoom = roomGame.chart.value?.entry;
  const isSameSeries = inRoom !== undefined && inRoom.series === entry?.series;
  return (
    <header>
      <button class="primary" title="Esc" onClick={backToRoom}>
        <Icon name="back" /> {t.ownView.back}
      </button>
      <div class="lines">
        <b>{entry ? entry.name || t.untitled : t.ownView.name}</b>
        <small>
          {t.sentences([
            t.ownView.onlyHere,
            ...(isSameSeries
              ? [t.ownView.room(inRoom.revision, roomGame.readout.isRunning.value)]
              : []),
          ])}
        </small>
      </div>
      {entry && <RevisionChoice entry={entry} onChoose={onRevision} />}
      <SoundButton game={game} />
    </header>
  );
}
