import type { VNode } from "preact";
import { type ChartEntry, chartPath } from "../../api/charts";
import { address, getJson } from "../../api/http";
import type { Playtest } from "../../api/playtest";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { formatSigned, formatTime } from "../format";
import { Icon } from "../parts/icon";
import { Pending } from "../parts/pending";
import { useFetched, useRefresh } from "../use_fetched";
import { PlaceRow } from "./place_row";
import { loopAround } from "./steer";
import { TimeAxis } from "./time_axis";
import { Timing } from "./timing";

const REFRESH_MS = 3000;

interface Props {
  playtest: Playtest;
  /** The music's length. */
  seconds: number;
}

function HeatMap({ playtest: { heat_map: map, marks }, seconds }: Props): VNode {
  const t = text.value;
  const percent = (length: number): string => `${(100 * length) / seconds}%`;
  return (
    <div class="heat-map" role="group" aria-label={t.heatMap}>
      {map.bins
        .filter(({ attempts }) => attempts > 0)
        .map(({ start, attempts, misses }) => (
          <button
            key={start}
            style={{
              left: percent(start),
              width: percent(map.bin_seconds),
              "--missed": misses / attempts,
            }}
            title={`${formatTime(start)} · ${t.missedOf(misses, attempts)}`}
            onClick={() => loopAround(start, start + map.bin_seconds, seconds)}
          />
        ))}
      {marks.map(({ mark, position }) => (
        <span key={mark} style={{ left: percent(position) }}>
          <Icon name="flag" />
        </span>
      ))}
    </div>
  );
}

function Places({ playtest: { hardest, marks }, seconds }: Props): VNode {
  const t = text.value;
  const place = (key: string, position: number, title: string, detail: string): VNode => (
    <PlaceRow key={key} position={position} onLoop={() => loopAround(position, position, seconds)}>
      <span>{title}</span>
      {detail && <small>{detail}</small>}
    </PlaceRow>
  );
  return (
    <div class="columns">
      <section>
        <h3>{t.hardestNotes}</h3>
        {hardest.length === 0 && <p class="note">{t.noMisses}</p>}
        <ul class="findings" aria-label={t.hardestNotes}>
          {hardest.map(({ line, note, type, beat, position, misses, attempts }) => {
            const title = `${t.line(line)} · ${t.beat(beat)} · ${t.noteKinds[type]}`;
            return place(`${line}:${note}`, position, title, t.missedOf(misses, attempts));
          })}
        </ul>
      </section>
      <section>
        <h3>{t.marks}</h3>
        {marks.length === 0 && <p class="note">{t.noMarks}</p>}
        <ul class="findings" aria-label={t.marks}>
          {marks.map(({ mark, player, position, beat, comment }) =>
            place(mark, position, `${player} · ${t.beat(beat)}`, comment),
          )}
        </ul>
      </section>
    </div>
  );
}

/** What the players' runs of this revision have shown so far. */
export function PlaytestPanel({ entry, game }: { entry: ChartEntry; game: Game }): VNode {
  const t = text.value;
  const path = `${chartPath(entry.id)}/playtest`;
  const fetched = useFetched(entry.id, () => getJson<Playtest>(path));
  useRefresh(fetched, REFRESH_MS);
  const playtest = fetched.value;
  if (!playtest) return <Pending fetched={fetched} />;
  if (playtest.results + playtest.marks.length === 0) return <p class="note">{t.noPlaytest}</p>;
  const { heat_map: map, suggested_offset: offset } = playtest;
  const seconds = entry.chart.music_seconds ?? map.bins.length * map.bin_seconds;
  return (
    <>
      <div class="row">
        <h3>{t.heatMap}</h3>
        <span class="note">{t.runCount(playtest.runs)}</span>
        <span class="spacer" />
        <p class="row">
          {["csv", "json"].map((format) => (
            <a key={format} class="button" href={address(`${path}.${format}`)} download>
              <Icon name="download" /> {format.toUpperCase()}
            </a>
          ))}
        </p>
      </div>
      <TimeAxis game={game} seconds={seconds}>
        <HeatMap playtest={playtest} seconds={seconds} />
      </TimeAxis>
      {offset && (
        <p class="suggestion">
          {t.suggestedOffset(
            offset.change_ms,
            formatSigned(offset.offset_ms - offset.change_ms),
            formatSigned(offset.offset_ms),
          )}
        </p>
      )}
      <div class="timings">
        {playtest.players.map((timing) => (
          <Timing key={timing.player} timing={timing} />
        ))}
      </div>
      <Places playtest={playtest} seconds={seconds} />
    </>
  );
}
