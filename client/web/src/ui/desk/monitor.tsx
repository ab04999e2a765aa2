import type { VNode } from "preact";
import type { ChartEntry } from "../../api/charts";
import { sendJson } from "../../api/http";
import type { RequestBody } from "../../api/schema";
import type { Game } from "../../game/game";
import { isPresent, RELOAD_POLICIES } from "../../room/messages";
import { text } from "../../text/text";
import { LevelBadge, RevisionBadge } from "../parts/chart_badges";
import { Choice } from "../parts/choice";
import { Icon } from "../parts/icon";
import { players } from "../parts/members";
import { showFailure } from "../parts/toasts";
import { ChartStatus } from "../play/chart_status";
import { Notices } from "../play/notices";
import { runUpOf } from "../play/run_up";
import { Stage } from "../play/stage";
import { LastChange, PauseClock } from "../play/steering";
import { TransportBar } from "../play/transport_bar";
import { room } from "../session";
import { useRoomFailure } from "../use_room_failure";
import { ChartOverlay } from "./inspector/chart_overlay";
import { InspectorBar } from "./inspector/inspector_bar";
import { OwnPicture } from "./inspector/own_picture";
import { showPlace, shownPlace } from "./own_view";
import { SoundButton } from "./sound_button";

function changeRoom(change: RequestBody<"put", "/api/v1/rooms/{room}">): void {
  sendJson("PUT", room.path, change).catch(showFailure);
}

function RoomRules(): VNode {
  const t = text.value;
  const { locked = false, reload, pending_chart: pending } = room.roster.value ?? {};
  return (
    <div class="row rules">
      <button
        aria-pressed={locked}
        title={t.lockExplained}
        onClick={() => changeRoom({ locked: !locked })}
      >
        <Icon name="lock" /> {t.lock}
      </button>
      <span class="spacer" />
      {pending && (
        <button class="primary" onClick={() => room.control({ action: "reload" })}>
          {t.takeRevision}
        </button>
      )}
      <div class="row">
        <span class="note">{t.newRevisions}</span>
        <Choice
          label={t.newRevisions}
          options={RELOAD_POLICIES}
          value={reload}
          nameOf={(policy) => t.reloadPolicies[policy]}
          onChoose={(policy) => changeRoom({ reload: policy })}
        />
      </div>
    </div>
  );
}

function PlayButtons({ game }: { game: Game }): VNode {
  const t = text.value;
  const start = (action: "play" | "ready_check" | "start"): void =>
    room.control({ action, run_up: runUpOf(game) });
  const pause = (): void => room.control({ action: "pause" });
  if (game.readout.isRunning.value) {
    return (
      <button class="primary main" onClick={pause}>
        <Icon name="pause" /> {t.pause}
      </button>
    );
  }
  if (room.roster.value?.ready_check) {
    return (
      <>
        <button class="primary main" onClick={() => start("start")}>
          {t.startNow}
        </button>
        <button onClick={pause}>{t.cancel}</button>
      </>
    );
  }
  const isMidSong = game.readout.isMidSong.value;
  // A ready check in an empty room would wait for ever.
  const fromTheTop = players().some(isPresent) ? "ready_check" : "start";
  return (
    <button class="primary main" onClick={() => start(isMidSong ? "play" : fromTheTop)}>
      <Icon name="play" /> {isMidSong ? t.resume : t.startTogether}
    </button>
  );
}

interface Props {
  game: Game;
  /** The room's chart, which the game may still be loading. Null if none; undefined if not known yet. */
  entry: ChartEntry | null | undefined;
}

/** The room's chart on autoplay, with the controls that steer every device. */
function RoomPicture({ game, entry }: Props): VNode {
  const t = text.value;
  const isInView = !shownPlace.value;
  const drawn = game.chart.value?.entry;
  const showsOtherSong = drawn !== undefined && drawn.series !== entry?.series;
  const withoutTitle = entry === null ? t.noChart : t.loading;
  const roomFailure = useRoomFailure();
  return (
    <section class={showsOtherSong ? "card monitor outdated" : "card monitor"} hidden={!isInView}>
      <header>
        <h1>{entry ? entry.name || t.untitled : withoutTitle}</h1>
        {entry && <LevelBadge level={entry.level} />}
        {entry && <RevisionBadge entry={entry} />}
        <span class="spacer" />
        <SoundButton game={game} />
      </header>
      <Stage game={game} takesInput={false}>
        {isInView && !showsOtherSong && <ChartOverlay game={game} />}
        <div class="overlay">
          <ChartStatus game={game} roomFailure={roomFailure} withoutChart={t.noChartForHost} />
          {showsOtherSong && game.feed.loading.value.state === "loading" && (
            <p class="loading">{t.loading}</p>
          )}
        </div>
      </Stage>
      <Notices game={game} forHost />
      <TransportBar game={game} disabled={!entry}>
        <PlayButtons game={game} />
      </TransportBar>
      <div class="row steered">
        <PauseClock game={game} />
        <LastChange game={game} />
      </div>
      {isInView && (
        <InspectorBar
          game={game}
          positionNow={() => game.readout.position.peek()}
          onMove={(position) => drawn && showPlace({ chart: drawn.id, position })}
        />
      )}
      <RoomRules />
    </section>
  );
}

/** The room, or in its stead the desk's own view. The room's game runs on behind that. */
export function Monitor({ game, entry }: Props): VNode {
  const place = shownPlace.value;
  return (
    <>
      <RoomPicture game={game} entry={entry} />
      {place && <OwnPicture place={place} roomGame={game} />}
    </>
  );
}
