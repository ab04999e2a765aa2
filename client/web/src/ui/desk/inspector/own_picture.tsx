import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { getChart } from "../../../api/charts";
import type { Game } from "../../../game/game";
import type { Attempt } from "../../../replay/attempts";
import { text } from "../../../text/text";
import { Failure } from "../../parts/failure";
import { Icon } from "../../parts/icon";
import type { Place } from "../../place_link";
import { ChartStatus } from "../../play/chart_status";
import { Notices } from "../../play/notices";
import { Stage } from "../../play/stage";
import { TransportBar } from "../../play/transport_bar";
import { useFetched } from "../../use_fetched";
import { backToRoom, ownGame, showPlace } from "../own_view";
import { ChartOverlay } from "./chart_overlay";
import type { ShownAttempt } from "./fingers";
import { InspectorBar } from "./inspector_bar";
import { OwnHeader } from "./own_header";
import { OwnTimeline } from "./own_timeline";
import { ReplayBar } from "./replay_bar";
import { useAddress } from "./use_address";
import { useBeats } from "./use_beats";
import { useKeys } from "./use_keys";
import { useReplays } from "./use_replays";

/** Screens whose ratios differ by less than this have the same shape. */
const SAME_RATIO = 0.02;

/** A turned line lies elsewhere on another shape of screen, so the picture takes the players' own. */
function sharedRatio(shown: readonly ShownAttempt[]): number | undefined {
  const ratios = shown.map(({ attempt }) => attempt.inPassage[0].aspectRatio);
  return ratios.every((ratio) => Math.abs(ratio - ratios[0]) < SAME_RATIO)
    ? ratios.at(0)
    : undefined;
}

/** The desk's own view, for as long as it is open. */
export function OwnPicture({ place: wanted, roomGame }: { place: Place; roomGame: Game }): VNode {
  const t = text.value;
  const root = useRef<HTMLElement>(null);
  const timeline = useMemo(() => new OwnTimeline(), []);
  const { game } = timeline;
  const { value: entry, failure, retry } = useFetched(wanted.chart, () => getChart(wanted.chart));
  const beats = useBeats(entry?.id);
  const position = wanted.beat === undefined ? wanted.position : beats?.positionOf(wanted.beat);
  const place = useMemo(
    () => (entry && position !== undefined ? { ...wanted, chart: entry.id, position } : undefined),
    [wanted, entry?.id, position],
  );
  const [toggled, setToggled] = useState<{ of: Place; isOn: boolean }>();
  const showsReplays = toggled?.of === wanted ? toggled.isOn : wanted.replays === true;
  const replays = useReplays(game, place ?? wanted, showsReplays && place !== undefined);
  const copyLink = useAddress(
    timeline,
    useMemo(() => place && { ...place, replays: showsReplays }, [place, showsReplays]),
  );

  useEffect(() => {
    ownGame.value = game;
    return () => (ownGame.value = undefined);
  }, []);
  useEffect(() => {
    // The list that was clicked may have pushed the picture off the screen, and has the keys.
    root.current?.scrollIntoView({ block: "nearest" });
    root.current?.focus({ preventScroll: true });
  }, [wanted]);
  useEffect(() => {
    if (entry && place)
      timeline.show(entry.id, entry.chart.music_seconds, place.position, place.end);
  }, [place]);
  useEffect(() => {
    // Autoplay would hit the very notes that the players missed.
    game.mode.value = showsReplays ? "watch" : "auto";
  }, [showsReplays]);
  useKeys({ Space: () => timeline.playOrPause(), Escape: backToRoom });

  const showRevision = (chart: string): void =>
    showPlace({ chart, position: timeline.position, replays: showsReplays });
  const showPlayed = (attempt: Attempt): void => {
    const { chart, inPassage } = attempt;
    const positions = inPassage.map(({ note }) => note.time + attempt.offsetSeconds);
    const missed = inPassage.filter(({ grade }) => grade === "miss" || grade === "bad");
    const notes = missed.map(({ note }) => ({ line: note.line, note: note.index }));
    showPlace({
      chart,
      position: Math.min(...positions),
      end: Math.max(...positions),
      notes,
      replays: true,
    });
  };
  const isLoaded = place !== undefined && game.chart.value?.entry.id === place.chart;
  const isRunning = game.readout.isRunning.value;
  const ratio = sharedRatio(replays.shown);
  const onMove = (to: number): void => timeline.standAt(to);
  return (
    <section
      class={isLoaded ? "card monitor own-view" : "card monitor own-view outdated"}
      style={{ "--screen-ratio": ratio }}
      data-shaped={ratio !== undefined}
      aria-label={t.ownView.name}
      tabIndex={-1}
      ref={root}
    >
      <OwnHeader game={game} roomGame={roomGame} entry={entry} onRevision={showRevision} />
      <Stage game={game} takesInput={false}>
        {isLoaded && <ChartOverlay game={game} place={place} shown={replays.shown} />}
        <div class="overlay">
          {failure === undefined ? (
            <ChartStatus game={game} withoutChart={t.loading} />
          ) : (
            <Failure failure={failure} onRetry={retry} />
          )}
        </div>
      </Stage>
      <Notices game={game} forHost />
      <TransportBar game={game} disabled={!isLoaded}>
        <button class="main" title={t.ownView.space} onClick={() => timeline.playOrPause()}>
          <Icon name={isRunning ? "pause" : "play"} /> {isRunning ? t.pause : t.ownView.play}
        </button>
      </TransportBar>
      <InspectorBar game={game} positionNow={() => timeline.position} onMove={onMove}>
        <button
          aria-pressed={showsReplays}
          onClick={() => setToggled({ of: wanted, isOn: !showsReplays })}
        >
          {t.replays.name}
        </button>
        <button class="quiet" onClick={copyLink}>
          {t.ownView.copyLink}
        </button>
      </InspectorBar>
      {showsReplays && place && (
        <ReplayBar
          replays={replays}
          chart={place.chart}
          beats={beats}
          onMove={onMove}
          onShowPlayed={showPlayed}
        />
      )}
    </section>
  );
}
