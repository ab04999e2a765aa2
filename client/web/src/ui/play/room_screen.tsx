import { useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { PhoneTuner } from "../../audio/tuning/phone_tuner";
import { Game } from "../../game/game";
import { isPresent, type Member } from "../../room/messages";
import { settings } from "../../settings";
import { storedValue } from "../../storage";
import { text } from "../../text/text";
import { Icon } from "../parts/icon";
import { Members, players, RankedPlayers } from "../parts/members";
import { OwnSync } from "../parts/sync";
import { showToast } from "../parts/toasts";
import { room, server } from "../session";
import { NameField } from "../settings/name_field";
import { useRoomFailure } from "../use_room_failure";
import { PlayScreen } from "./play_screen";
import { SoundNotices, useRoomSound } from "./room_sound";
import { runUpOf } from "./run_up";
import { StartLabel } from "./start_label";
import { LockNotice } from "./steering";
import { wakeDevice } from "./wake_device";

/** The button that takes the place of one just pressed ignores taps for this long. */
const DOUBLE_TAP_MS = 600;
const AWAITED_NAMED = 3;

const awaitedPlayers = (): Member[] =>
  players().filter((member) => isPresent(member) && member.state === "loading");

/** Is a member of the room while on the page, and tells it how this device is doing. */
function useMembership(game: Game): void {
  useSignalEffect(() => {
    const chart = game.feed.chart.value?.entry.id;
    const isReady = game.mode.value === "play" && game.feed.isReady.value;
    const isRunning = game.readout.isRunning.value;
    const state = !isReady ? "loading" : isRunning ? "playing" : "ready";
    const score = game.scores.result.value?.score ?? game.readout.score.value;
    const combo = game.readout.combo.value;
    // Until the chart is on screen, the score of a saved run is not known.
    room.report(game.chart.value ? { state, chart, score, combo } : { state, chart });
  });
  useSignalEffect(() => room.join(settings.name.value, "player"));
  useSignalEffect(() => game.scores.rank(room.roster.value?.members ?? []));
  useEffect(() => {
    const takeSavedIfShown = (): void => {
      if (!document.hidden) game.scores.takeSaved();
    };
    document.addEventListener("visibilitychange", takeSavedIfShown);
    return () => {
      document.removeEventListener("visibilitychange", takeSavedIfShown);
      room.report({ state: "away" });
    };
  }, []);
}

/** The menu has a notice of its own, so this speaks only in the middle of a song. */
function useLockNews(game: Game, isLockedOut: boolean): void {
  const wasLockedOut = useRef(isLockedOut);
  useEffect(() => {
    if (isLockedOut !== wasLockedOut.current && game.readout.isRunning.peek()) {
      showToast(isLockedOut ? text.peek().lockedByHost : text.peek().unlocked);
    }
    wasLockedOut.current = isLockedOut;
  }, [isLockedOut]);
}

interface StartProps {
  game: Game;
  isLockedOut: boolean;
  disabled: boolean;
  onStart: () => void;
}

function StartButton({ game, isLockedOut, disabled, onStart }: StartProps): VNode | null {
  const t = text.value;
  if (game.mode.value === "idle") {
    return (
      <button class="primary large" onClick={onStart}>
        <Icon name="check" /> {t.ready}
      </button>
    );
  }
  if (room.roster.value?.ready_check) {
    const startNow = (): void => room.control({ action: "start", run_up: runUpOf(game) });
    return (
      <>
        {server.value?.host && (
          <button disabled={disabled} onClick={startNow}>
            {t.startNow}
          </button>
        )}
        {!isLockedOut && (
          <button disabled={disabled} onClick={() => room.control({ action: "pause" })}>
            {t.cancel}
          </button>
        )}
      </>
    );
  }
  if (isLockedOut) return <p class="waiting">{t.waitingForHost}</p>;
  return (
    <button class="primary large" disabled={disabled} onClick={onStart}>
      <StartLabel game={game} fromTheTop={t.startTogether} />
    </button>
  );
}

/** Tells those who wait for whom, and those who are waited for that they are. */
function ReadyCheckNotice({ game }: { game: Game }): VNode {
  const t = text.value;
  if (game.mode.value === "idle") {
    return (
      <p class="waiting awaited" role="status">
        {t.othersAreWaiting}
      </p>
    );
  }
  const awaited = awaitedPlayers().map((member) => member.name);
  const named = awaited.slice(0, AWAITED_NAMED).join(", ");
  return (
    <p class="waiting" role="status">
      <span>{t.waitingFor(Math.max(awaited.length, 1))}</span>{" "}
      <small>{awaited.length > AWAITED_NAMED ? `${named}, …` : named}</small>
    </p>
  );
}

function RoomNotices({ game, tuner }: { game: Game; tuner: PhoneTuner }): VNode {
  const roster = room.roster.value;
  return (
    <>
      {room.isFull.value && (
        <p class="failure" role="alert">
          {text.value.roomIsFull}
        </p>
      )}
      {roster?.locked && <LockNotice isHost={!!server.value?.host} />}
      {roster?.ready_check && <ReadyCheckNotice game={game} />}
      <SoundNotices game={game} tuner={tuner} />
    </>
  );
}

export function RoomScreen(): VNode {
  const game = useMemo(() => new Game(room, storedValue(`run.${room.name}`)), []);
  const tuner = useRoomSound(game);
  useMembership(game);
  const roomFailure = useRoomFailure();
  const isOnline = room.link.value.state !== "offline";
  const isLockedOut = !!room.roster.value?.locked && !server.value?.host;
  useLockNews(game, isLockedOut);
  const isJustPressed = useSignal(false);
  const onStart = (): void => {
    isJustPressed.value = true;
    setTimeout(() => (isJustPressed.value = false), DOUBLE_TAP_MS);
    wakeDevice();
    if (game.mode.peek() === "idle") {
      game.mode.value = "play";
      return;
    }
    // Resuming has no ready check: those who were playing need not wait for a newcomer.
    const action = game.readout.isMidSong.value ? "play" : "ready_check";
    room.control({ action, run_up: runUpOf(game) });
  };
  return (
    <PlayScreen
      game={game}
      canSteer={isOnline && !isLockedOut}
      onStart={onStart}
      start={
        <StartButton
          game={game}
          isLockedOut={isLockedOut}
          disabled={isJustPressed.value || !isOnline}
          onStart={onStart}
        />
      }
      nameField={game.mode.value === "idle" && <NameField />}
      roomFailure={roomFailure}
      status={
        <>
          {isLockedOut && <Icon name="lock" />}
          <OwnSync />
        </>
      }
      roomNotices={isOnline && <RoomNotices game={game} tuner={tuner} />}
      members={isOnline && <Members />}
      ranking={<RankedPlayers ranking={game.scores.ranking} />}
    />
  );
}
