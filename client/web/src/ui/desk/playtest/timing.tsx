import type { VNode } from "preact";
import type { PlayerTiming } from "../../../api/playtest";
import { GRADES } from "../../../judge/rules";
import { text } from "../../../text/text";
import { formatSigned } from "../../format";

interface Props {
  name: string;
  /** That of their dots in the plot of hits. */
  color: string;
  timing: PlayerTiming;
  /** For the advice on the offset. */
  isCounted: boolean;
}

/** How early or late one player's taps and holds were. */
export function Timing({ name, color, timing, isCounted }: Props): VNode {
  const t = text.value;
  const { start_ms: start, bin_ms: width, counts } = timing.histogram;
  const most = Math.max(...counts, 1);
  const median = timing.median_error_ms;
  const calibration = timing.calibrated ? "yes" : timing.calibrated === false ? "no" : "unknown";
  return (
    <figure class="timing">
      <figcaption>
        <b>
          <i class="swatch" style={{ background: color }} /> {name}
        </b>
        {median !== null && <span>{t.playtest.median(formatSigned(median))}</span>}
      </figcaption>
      <div class="histogram">
        {counts.map((count, bin) => {
          const from = start + bin * width;
          return (
            <i
              key={bin}
              class={from < 0 ? "early" : "late"}
              style={{ height: `${(100 * count) / most}%` }}
              title={`${formatSigned(from)} … ${formatSigned(from + width)} ms: ${count}`}
            />
          );
        })}
      </div>
      <p class="ticks">
        <small>{t.early}</small>
        <small>{GRADES.map((grade) => `${t.grades[grade][0]} ${timing[grade]}`).join(" · ")}</small>
        <small>{t.late}</small>
      </p>
      <p class="chips">
        <span class={timing.calibrated ? "chip clean" : "chip warning"}>
          {t.playtest.calibration[calibration]}
        </span>
        <span class="chip">{t.playtest.isCounted[isCounted ? "yes" : "no"]}</span>
      </p>
    </figure>
  );
}
