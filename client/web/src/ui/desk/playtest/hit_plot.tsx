import type { VNode } from "preact";
import type { Playtest } from "../../../api/playtest";
import { PRESETS } from "../../../judge/rules";
import { clamp } from "../../../math";
import { text } from "../../../text/text";
import { formatSigned } from "../../format";
import { localMedians } from "./local_medians";
import { colorOfPlayer } from "./people";

const PERFECT_MS = 1000 * PRESETS.standard.perfect[1];
/** A hit that is further off lies on the plot's edge. */
const REACH_MS = 1000 * PRESETS.standard.good[1];
const HALF_HEIGHT_MS = REACH_MS + 10;
const MOST_STRETCHES = 60;
const SHORTEST_STRETCH_SECONDS = 2;

/** Late is up. */
const pointAt = (position: number, errorMs: number): string =>
  `${position},${-clamp(errorMs, -REACH_MS, REACH_MS)}`;

/** Each timed hit over the `seconds` of the music, in its player's colour. */
export function HitPlot({ hits, seconds }: { hits: Playtest["hits"]; seconds: number }): VNode {
  const t = text.value;
  const dots = new Map<number, string>();
  hits.player.forEach((player, i) => {
    const dot = `M${pointAt(hits.position[i], hits.error_ms[i])}h0`;
    dots.set(player, (dots.get(player) ?? "") + dot);
  });
  const stretch = Math.max(seconds / MOST_STRETCHES, SHORTEST_STRETCH_SECONDS);
  const shown = hits.position.length;
  return (
    <figure class="curve hits">
      <svg
        viewBox={`0 ${-HALF_HEIGHT_MS} ${seconds} ${2 * HALF_HEIGHT_MS}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t.playtest.hitPlot}
      >
        <rect y={-PERFECT_MS} width={seconds} height={2 * PERFECT_MS} />
        <path class="zero" d={`M0 0H${seconds}`} />
        {[...dots].map(([player, d]) => (
          <path key={player} class="dots" d={d} style={{ color: colorOfPlayer(player) }} />
        ))}
        {localMedians(hits, stretch).map((line) => (
          <polyline
            key={line[0].position}
            points={line.map(({ position, errorMs }) => pointAt(position, errorMs)).join(" ")}
          />
        ))}
      </svg>
      <figcaption>
        <b>{t.playtest.hitPlot}</b>{" "}
        <small>
          {t.playtest.hitPlotKey(PERFECT_MS)}
          {shown < hits.total && ` · ${t.playtest.hitSample(shown, hits.total)}`}
        </small>
      </figcaption>
      <small class="late">
        {t.late} {formatSigned(REACH_MS)} ms
      </small>
      <small class="early">
        {t.early} {formatSigned(-REACH_MS)} ms
      </small>
    </figure>
  );
}
