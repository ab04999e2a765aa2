import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Game } from "../../game/game";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { Icon } from "../parts/icon";
import { isPresent, Members, players } from "../parts/members";
import { OwnSync } from "../parts/sync";
import { room, server } from "../session";
import { NameField } from "../settings/name_field";
import { useRoomFailure } from "../use_room_failure";
import { PlayScreen } from "./play_screen";
import { runUpOf } from "./run_up";
import { wakeDevice } from "./wake_device";

/** Is a member of the room while on the page, and tells it how this device is doing. */
function useMembership(game: Game): void {
  useSignalEffect(() => {
    const chart = game.feed.chart.value?.entry.id;
    const isReady = game.mode.value === "play" && chart !== undefined;
    const isRunning = game.readout.isRunning.value;
    const state = !isReady ? "loading" : isRunning ? "playing" : "ready";
    room.report({ state, chart, score: game.readout.score.value, combo: game.readout.combo.value });
  });
  useSignalEffect(() => room.join(settings.name.value, "player"));
  useEffect(() => () => room.report({ state: "away" }), []);
}

function StartButton({
  game,
  canSteer,
  onStart,
}: {
  game: Game;
  canSteer: boolean;
  onStart: () => void;
}): VNode {
  const t = text.value;
  const awaited = players().filter((member) => isPresent(member) && member.state === "loading");
  if (game.mode.value === "idle") {
    return (
      <>
        <NameField />
        <button class="primary large" onClick={onStart}>
          <Icon name="check" /> {t.ready}
        </button>
      </>
    );
  }
  if (room.roster.value?.ready_check) {
    return (
      <>
        <p class="waiting">{t.waitingFor(Math.max(awaited.length, 1))}</p>
        {server.value?.host && (
          <button onClick={() => room.control({ action: "start", run_up: runUpOf(game) })}>
            {t.startNow}
          </button>
        )}
        {canSteer && <button onClick={() => room.control({ action: "pause" })}>{t.cancel}</button>}
      </>
    );
  }
  if (!canSteer) return <p class="waiting">{t.waitingForHost}</p>;
  return (
    <button class="primary large" onClick={onStart}>
      <Icon name="play" /> {game.readout.isMidSong.value ? t.resume : t.startTogether}
    </button>
  );
}

function RoomMembers({ game }: { game: Game }): VNode {
  return (
    <>
      {room.isFull.value && (
        <p class="failure" role="alert">
          {text.value.roomIsFull}
        </p>
      )}
      <Members ranked={game.readout.phase.value === "ended"} />
    </>
  );
}

export function RoomScreen(): VNode {
  const game = useMemo(() => new Game(room), []);
  useMembership(game);
  const roomFailure = useRoomFailure();
  const canSteer = !room.roster.value?.locked || !!server.value?.host;
  const onStart = (): void => {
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
      canSteer={canSteer}
      onStart={onStart}
      start={<StartButton game={game} canSteer={canSteer} onStart={onStart} />}
      roomFailure={roomFailure}
      status={<OwnSync />}
      members={<RoomMembers game={game} />}
    />
  );
}
