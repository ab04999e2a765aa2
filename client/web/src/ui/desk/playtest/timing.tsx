import type { VNode } from "preact";
import type { OffsetAdvice, PlayerTiming } from "../../../api/playtest";
import { GRADES } from "../../../judge/rules";
import { text } from "../../../text/text";
import { formatSigned } from "../../format";

interface Props {
  name: string;
  /** That of their dots in the plot of hits. */
  color: string;
  timing: PlayerTiming;
  /** Their part in the advice on the offset. */
  voice: OffsetAdvice["players"][number];
}

/** How early or late one player's taps and holds were. */
export function Timing({ name, color, timing, voice }: Props): VNode {
  const t = text.value;
  const { start_ms: start, bin_ms: width, counts } = timing.histogram;
  const most = Math.max(...counts, 1);
  const median = timing.median_error_ms;
  const calibration = voice.calibrated ? "yes" : voice.calibrated === false ? "no" : "unknown";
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
        <span class={voice.calibrated ? "chip clean" : "chip warning"}>
          {t.playtest.calibration[calibration]}
        </span>
        <span class="chip">{t.playtest.isCounted[voice.counted ? "yes" : "no"]}</span>
      </p>
    </figure>
  );
}
