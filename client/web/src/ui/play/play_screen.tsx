import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { soundIsOn } from "../../audio/output";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { Icon } from "../parts/icon";
import { showToast } from "../parts/toasts";
import { links } from "../route";
import { ChartStatus } from "./chart_status";
import { MarkButton, MarkComments, type OwnMark } from "./marks";
import { Menu } from "./menu";
import { Results } from "./results";
import { Stage } from "./stage";
import { TransportBar } from "./transport_bar";
import { usePauseKeys } from "./use_pause_keys";
import { letSleep, wakeDevice } from "./wake_device";

function useRevisionNews(game: Game): void {
  const entry = game.chart.value?.entry;
  const last = useRef(entry);
  useEffect(() => {
    const isRevision =
      entry && last.current?.series === entry.series && last.current.id !== entry.id;
    if (isRevision) showToast(text.peek().nowOnRevision(entry.revision));
    last.current = entry;
  }, [entry]);
}

interface Props {
  game: Game;
  /** False in a locked room, where the pause button only opens the menu. */
  canSteer: boolean;
  /** The button that starts or resumes play, and what Space does in the menu. */
  start: ComponentChildren;
  onStart: () => void;
  roomFailure?: unknown;
  status?: ComponentChildren;
  members?: ComponentChildren;
  extraControls?: ComponentChildren;
}

/** The whole screen of a game, in a room or alone. */
export function PlayScreen({
  game,
  canSteer,
  start,
  onStart,
  roomFailure,
  status,
  members,
  extraControls,
}: Props): VNode {
  const t = text.value;
  const marks = useSignal<OwnMark[]>([]);
  const pendingLoop = useSignal<number | undefined>(undefined);
  // Opened by hand, over a game that runs on because this player may not pause it.
  const isMenuOpen = useSignal(false);
  const dismissed = useSignal<unknown>(undefined);
  const phase = game.readout.phase.value;
  const tally = game.readout.tally.value;
  const { rate, loop } = game.readout.segment.value;
  const entry = game.chart.value?.entry;
  const hasJoined = game.mode.value !== "idle";
  const isRunning = game.readout.isRunning.value;
  // One who comes in after the song has ended has no result.
  const hasResult = phase === "ended" && hasJoined && game.readout.judged.value > 0;
  const showsResults = hasResult && dismissed.value !== tally;
  const showsMenu = !showsResults && (!isRunning || !hasJoined || !entry || isMenuOpen.value);

  const pause = (): void => {
    if (canSteer) game.playback.control({ action: "pause" });
    else isMenuOpen.value = !isMenuOpen.value;
  };
  useRevisionNews(game);
  useEffect(() => letSleep, []);
  useEffect(() => {
    isMenuOpen.value = false;
  }, [isRunning, canSteer]);
  usePauseKeys(isRunning && hasJoined ? { pause } : { start: entry && onStart });

  return (
    <main class="play">
      <Stage game={game} takesInput>
        {!showsMenu && !showsResults && (
          <div class="hud">
            <button
              class="pause"
              aria-label={t.pause}
              onPointerDown={pause}
              // Or the lifting finger would click the menu's way out, which appears beneath it.
              onTouchStart={(event) => event.preventDefault()}
            />
            {game.mode.value === "play" && <MarkButton game={game} marks={marks} />}
            <p class="status">
              {rate !== 1 && <span class="chip">{rate}×</span>}
              {loop && <Icon name="loop" />}
              {status}
            </p>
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
              <TransportBar game={game} pendingLoop={pendingLoop} disabled={!canSteer}>
                {extraControls}
              </TransportBar>
            }
          >
            <div class="actions">
              {isMenuOpen.value ? (
                <button class="primary large" onClick={pause}>
                  {t.backToGame}
                </button>
              ) : (
                start
              )}
            </div>
            {members}
            <MarkComments marks={marks} />
          </Menu>
        )}
        {showsResults && entry && tally && (
          <Results
            game={game}
            entry={entry}
            tally={tally}
            actions={
              <>
                <a class="button" href={links.library}>
                  {t.library}
                </a>
                <button onClick={() => (dismissed.value = tally)}>{t.menu}</button>
                <button class="primary" disabled={!canSteer} onClick={onStart}>
                  <Icon name="again" /> {t.playAgain}
                </button>
              </>
            }
          >
            {members}
            <MarkComments marks={marks} />
          </Results>
        )}
      </Stage>
    </main>
  );
}
