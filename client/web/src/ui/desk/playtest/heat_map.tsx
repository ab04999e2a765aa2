import type { VNode } from "preact";
import type { Playtest } from "../../../api/playtest";
import { text } from "../../../text/text";
import { formatTime } from "../../format";
import { Icon } from "../../parts/icon";
import { showPlace } from "../own_view";

/** Misses and open marks over the `seconds` of the music. A click replays a bin at the desk. */
export function HeatMap({ playtest, seconds }: { playtest: Playtest; seconds: number }): VNode {
  const t = text.value.playtest;
  const { chart, heat_map: map, marks } = playtest;
  const percent = (length: number): string => `${(100 * length) / seconds}%`;
  const watch = (event: Event, position: number): void => {
    event.stopPropagation();
    showPlace({ chart, position, end: position + map.bin_seconds, replays: true });
  };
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
            title={`${formatTime(start)} · ${text.value.missedOf(misses, attempts)}`}
            onClick={(event) => watch(event, start)}
          />
        ))}
      {marks
        .filter((mark) => mark.resolved_at === null)
        .map(({ chart, mark, position }) => (
          <span key={chart + mark} style={{ left: percent(position) }}>
            <Icon name="flag" />
          </span>
        ))}
    </div>
  );
}
