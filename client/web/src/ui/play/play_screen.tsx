import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ApiFailure } from "../../api/http";
import { soundIsOn } from "../../audio/output";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { showToast } from "../parts/toasts";
import { links } from "../route";
import { ChartStatus } from "./chart_status";
import { useOmissionToasts } from "./effect_notices";
import { Introduction, useIsFirstPlay } from "./introduction";
import { MarkButton, MarkComments } from "./marks";
import { Menu } from "./menu";
import { RecordingNotice } from "./recording_notice";
import { Results } from "./results";
import { Stage } from "./stage";
import { LastChange } from "./steering";
import { TransportBar } from "./transport_bar";
import { usePauseKeys } from "./use_pause_keys";
import { letSleep, wakeDevice } from "./wake_device";

/** A pause takes effect within a room's longest lead and a round trip. Past this, it was lost. */
const PAUSE_TIMEOUT_MS = 1200;

function useGameNews(game: Game): void {
  const entry = game.chart.value?.entry;
  const last = useRef(entry);
  useEffect(() => {
    const isRevision =
      entry && last.current?.series === entry.series && last.current.id !== entry.id;
    if (isRevision) showToast(text.peek().nowOnRevision(entry.revision, game.scores.gradesLost));
    last.current = entry;
  }, [entry]);
  useSignalEffect(() => {
    if (game.scores.gestures.value > 0) showToast(text.peek().systemGesture, "bad");
  });
}

/** The menu over a game that runs on, because this player cannot pause it. */
function useMenuOverGame(
  game: Game,
  canSteer: boolean,
  roomFailure: unknown,
): { isOpen: boolean; pause: () => void } {
  const isOpen = useSignal(false);
  const timer = useRef<number>();
  const isRunning = game.readout.isRunning.value;
  const isShutOut = roomFailure instanceof ApiFailure && roomFailure.isFinal;
  useEffect(() => {
    isOpen.value = isRunning && isShutOut;
    return () => clearTimeout(timer.current);
  }, [isRunning, isShutOut]);
  const pause = (): void => {
    clearTimeout(timer.current);
    if (isOpen.value || !canSteer) {
      isOpen.value = !isOpen.value;
      return;
    }
    game.playback.control({ action: "pause" });
    // It takes seconds to notice that a connection is dead.
    timer.current = window.setTimeout(() => {
      isOpen.value = !game.playback.isLive(performance.now());
    }, PAUSE_TIMEOUT_MS);
  };
  return { isOpen: isOpen.value, pause };
}

interface Props {
  game: Game;
  /** False in a room that is locked or out of reach, where the pause button only opens the menu. */
  canSteer: boolean;
  /** The button that starts or resumes play, and what Space does in the menu. */
  start: ComponentChildren;
  onStart: () => void;
  /** Stands beside `start`, except while the introduction asks for the name. */
  nameField?: ComponentChildren;
  roomFailure?: unknown;
  status?: ComponentChildren;
  /** What the room has to say, in the menu and under a result. */
  roomNotices?: ComponentChildren;
  members?: ComponentChildren;
  ranking?: ComponentChildren;
  extraControls?: ComponentChildren;
}

/** The whole screen of a game, in a room or alone. */
export function PlayScreen(props: Props): VNode {
  const { game, canSteer, start, onStart, roomFailure, status, roomNotices } = props;
  const t = text.value;
  const { isOpen: isMenuOpen, pause } = useMenuOverGame(game, canSteer, roomFailure);
  const isFirstPlay = useIsFirstPlay(game);
  const result = game.scores.result.value;
  const { rate, loop } = game.readout.segment.value;
  const entry = game.chart.value?.entry;
  const hasJoined = game.mode.value !== "idle";
  const isRunning = game.readout.isRunning.value;
  const showsMenu = !result && (!isRunning || !hasJoined || !entry || isMenuOpen);

  useGameNews(game);
  useOmissionToasts(game);
  useEffect(() => letSleep, []);
  usePauseKeys(isRunning && hasJoined ? { pause } : { start: entry && onStart });

  return (
    <main class="play">
      <Stage game={game} takesInput>
        {!showsMenu && !result && (
          <div class="hud">
            <button
              class="pause"
              aria-label={t.pause}
              onPointerDown={pause}
              // Or the lifting finger would click the menu's way out, which appears beneath it.
              onTouchStart={(event) => event.preventDefault()}
            />
            {game.mode.value === "play" && <MarkButton game={game} />}
            <p class="status">
              {rate !== 1 && <span class="chip">{rate}×</span>}
              {loop && <Icon name="loop" />}
              {status}
            </p>
            <LastChange game={game} />
            <div class="overlay">
              <ChartStatus game={game} />
            </div>
            {!soundIsOn.value && (
              <button class="primary unmute" onClick={wakeDevice}>
                <Icon name="sound" /> {t.turnSoundOn}
              </button>
            )}
          </div>
        )}
        {showsMenu && (
          <Menu
            game={game}
            roomFailure={roomFailure}
            status={status}
            footer={
              <TransportBar game={game} disabled={!canSteer}>
                {props.extraControls}
              </TransportBar>
            }
          >
            {roomNotices}
            {isFirstPlay && roomFailure === undefined && <Introduction />}
            <RecordingNotice game={game} />
            <div class="actions">
              {!isFirstPlay && props.nameField}
              {isMenuOpen && hasJoined ? (
                <button class="primary large" onClick={pause}>
                  {t.backToGame}
                </button>
              ) : (
                start
              )}
            </div>
            {props.members}
            <MarkComments game={game} />
          </Menu>
        )}
        {result && entry && (
          <Results
            entry={entry}
            result={result}
            notices={
              <>
                {roomFailure !== undefined && <Failure failure={roomFailure} />}
                {roomNotices}
                <LastChange game={game} />
              </>
            }
            actions={
              <>
                <a class="button" href={links.library}>
                  {t.library}
                </a>
                <button onClick={() => game.scores.dismissResult()}>{t.menu}</button>
                {start}
              </>
            }
          >
            {props.ranking}
            <MarkComments game={game} />
          </Results>
        )}
      </Stage>
    </main>
  );
}
