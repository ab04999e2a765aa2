import type { VNode } from "preact";
import type { ChartEntry } from "../../../api/charts";
import type { Playtest } from "../../../api/playtest";
import type { Game } from "../../../game/game";
import { text } from "../../../text/text";
import { Pending } from "../../parts/pending";
import { showPlace } from "../own_view";
import { TimeAxis } from "../time_axis";
import { ChangedPassages } from "./changed_passages";
import { filterFor, Filters } from "./filters";
import { HeatMap } from "./heat_map";
import { HitPlot } from "./hit_plot";
import { MarksSection } from "./marks_section";
import { OffsetSection } from "./offset_advice";
import { Spots } from "./spots";
import { usePlaytest } from "./use_playtest";

/** How much of the song a click on the plot replays, to each side. */
const PICKED_SECONDS = 0.5;

interface PlotProps {
  playtest: Playtest;
  game: Game;
  seconds: number;
}

function Plots({ playtest, game, seconds }: PlotProps): VNode {
  const watch = (picked: number): void =>
    showPlace({
      chart: playtest.chart,
      position: Math.max(picked - PICKED_SECONDS, 0),
      end: picked + PICKED_SECONDS,
      replays: true,
    });
  return (
    <section class="part">
      <h3>{text.value.playtest.heatMap}</h3>
      <TimeAxis game={game} seconds={seconds} onPick={watch}>
        <HeatMap playtest={playtest} seconds={seconds} />
        {playtest.hits.total > 0 && <HitPlot hits={playtest.hits} seconds={seconds} />}
      </TimeAxis>
    </section>
  );
}

/** What the players' runs and marks have shown so far, in the lines and beats of this revision. */
export function PlaytestPanel({ entry, game }: { entry: ChartEntry; game: Game }): VNode {
  const t = text.value.playtest;
  const filter = filterFor(entry);
  const fetched = usePlaytest(entry, filter);
  const playtest = fetched.value;
  if (!playtest) return <Pending fetched={fetched} />;
  const { chart, changes, heat_map: map, revisions } = playtest;
  const seconds = entry.chart.music_seconds ?? map.bins.length * map.bin_seconds;
  const hasResults = revisions.some(({ results }) => results > 0);
  return (
    <>
      {fetched.failure !== undefined && <Pending fetched={fetched} />}
      <Filters entry={entry} playtest={playtest} game={game} />
      {!hasResults && (
        <p class="note">
          {revisions.length > 0 ? t.nothingInFilter : t.nobodyPlayed[playtest.scope]}
        </p>
      )}
      {changes && <ChangedPassages chart={chart} changes={changes} rate={filter.rate} />}
      {hasResults && <Plots playtest={playtest} game={game} seconds={seconds} />}
      {(hasResults || playtest.spots.length > 0) && <Spots playtest={playtest} seconds={seconds} />}
      {hasResults && <OffsetSection playtest={playtest} />}
      <MarksSection playtest={playtest} game={game} />
    </>
  );
}
