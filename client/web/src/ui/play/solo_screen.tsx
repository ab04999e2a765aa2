import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { type ChartEntry, type ChartPage, getChart } from "../../api/charts";
import { getJson } from "../../api/http";
import { soundIsOn } from "../../audio/output";
import { Game } from "../../game/game";
import { loadGame, type PackedGame, type SavedGame } from "../../game/saved_game";
import { fittedToMusic } from "../../room/playback_rules";
import { SoloPlayback } from "../../room/solo_playback";
import { storedValue } from "../../storage";
import { text } from "../../text/text";
import { OPENING_SEGMENT, type Segment } from "../../time/timeline";
import { Emblem } from "../parts/emblem";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { links } from "../route";
import { room } from "../session";
import { useFetched } from "../use_fetched";
import { hasEffectNews } from "./effect_notices";
import { PlayScreen } from "./play_screen";
import { runUpOf } from "./run_up";
import { StartLabel } from "./start_label";
import { wakeDevice } from "./wake_device";

const practiceSlot = storedValue<PackedGame>("practice");

/** Moves on to each revision that is published during practice, at the next pause or at once in a loop. */
function useNewRevisions(game: Game, playback: SoloPlayback, opened: ChartEntry): void {
  const query = { series: opened.series, limit: 1 };
  const newest = useFetched("", () => getJson<ChartPage>("/api/v1/charts", query), [
    room.libraryVersion.value,
  ]).value?.charts[0];
  const newestAtFirst = useMemo(() => newest?.id, [newest === undefined]);
  const { paused, loop, chart } = game.readout.segment.value;
  const isGoodMoment = paused || loop !== null;
  useEffect(() => {
    if (!newest || newest.id === newestAtFirst || newest.id === chart || !isGoodMoment) return;
    playback.reload(newest.id, newest.chart.music_seconds);
  }, [newest?.id, isGoodMoment]);
}

/** Paused where the saved game was left, or else at the start. */
function openingOf(entry: ChartEntry, saved: SavedGame | undefined): Segment {
  const opening = { ...OPENING_SEGMENT, chart: entry.id };
  const place = saved && {
    position: saved.run.position,
    pass: saved.run.pass,
    rate: saved.rate,
    loop: saved.loop,
  };
  return fittedToMusic({ ...opening, ...place }, entry.chart.music_seconds);
}

function Practice({ entry, autoplay }: { entry: ChartEntry; autoplay: boolean }): VNode {
  const t = text.value;
  const [game, playback] = useMemo(() => {
    const slot = autoplay ? undefined : practiceSlot;
    const solo = new SoloPlayback(
      openingOf(entry, slot && loadGame(slot, entry.series, Date.now())),
    );
    const created = new Game(solo, slot);
    created.mode.value = autoplay ? "auto" : "play";
    return [created, solo];
  }, []);
  const start = (): void => {
    // Only "start" begins again once the song has ended.
    const action = game.readout.phase.peek() === "ended" ? "start" : "play";
    playback.control({ action, run_up: runUpOf(game) });
  };
  const onStart = (): void => {
    wakeDevice();
    if (game.feed.isReady.peek()) start();
  };
  useNewRevisions(game, playback, entry);

  // The click on Autoplay has turned the sound on, and needs no second one.
  // But the menu stays open if it has a notice, such as a missing texture.
  const loaded = game.chart.value;
  const isReady = loaded !== undefined && game.feed.isReady.value;
  const hasBeenReady = useRef(false);
  useEffect(() => {
    if (!isReady || hasBeenReady.current) return;
    hasBeenReady.current = true;
    const isComplete =
      loaded.unusableFiles.length === 0 && !loaded.table.hasPaint && !hasEffectNews(game);
    if (autoplay && isComplete && !loaded.music.isUnusable.peek() && soundIsOn.peek()) start();
  }, [isReady]);
  useEffect(() => {
    const pauseIfHidden = (): void => {
      if (document.hidden) playback.control({ action: "pause" });
    };
    document.addEventListener("visibilitychange", pauseIfHidden);
    return () => document.removeEventListener("visibilitychange", pauseIfHidden);
  }, []);

  useEffect(() => {
    // A reload shows the result again. A later visit from the library begins at the start.
    const forgetIfEnded = (): void => {
      // Stopping saves the game, so that comes first.
      game.stop();
      if (!autoplay && game.readout.phase.peek() === "ended") practiceSlot.write(undefined);
    };
    return forgetIfEnded;
  }, []);

  const isAuto = game.mode.value === "auto";
  const isMidSong = game.readout.isMidSong.value;
  const restart = (): void => {
    playback.control({ action: "seek", position: game.readout.segment.peek().loop?.start ?? 0 });
    onStart();
  };
  return (
    <PlayScreen
      game={game}
      canSteer
      onStart={onStart}
      start={
        <>
          {isMidSong && (
            <button disabled={!isReady} onClick={restart}>
              <Icon name="again" /> {t.restart}
            </button>
          )}
          <button class="primary large" disabled={!isReady} onClick={onStart}>
            <StartLabel game={game} fromTheTop={t.start} />
          </button>
        </>
      }
      extraControls={
        <button aria-pressed={isAuto} onClick={() => (game.mode.value = isAuto ? "play" : "auto")}>
          {t.autoplay}
        </button>
      }
    />
  );
}

export function SoloScreen({ chart, autoplay }: { chart: string; autoplay: boolean }): VNode {
  const t = text.value;
  const { value: entry, failure, retry } = useFetched(chart, () => getChart(chart));
  if (entry) return <Practice entry={entry} autoplay={autoplay} />;
  return (
    <main class="play">
      <div class="overlay">
        {failure === undefined ? <Emblem /> : <Failure failure={failure} onRetry={retry} />}
        <a class="button" href={links.library}>
          <Icon name="back" /> {t.backToLibrary}
        </a>
      </div>
    </main>
  );
}
