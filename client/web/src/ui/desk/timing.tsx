import type { VNode } from "preact";
import type { PlayerTiming } from "../../api/playtest";
import { GRADES } from "../../judge/rules";
import { text } from "../../text/text";
import { formatSigned } from "../format";

/** How early or late one player's taps and holds were. */
export function Timing({ timing }: { timing: PlayerTiming }): VNode {
  const t = text.value;
  const { start_ms: start, bin_ms: width, counts } = timing.histogram;
  const most = Math.max(...counts, 1);
  const median = timing.median_error_ms;
  return (
    <figure class="timing">
      <figcaption>
        <b>{timing.player}</b>
        {median !== null && <span>{t.median(formatSigned(median))}</span>}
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
    </figure>
  );
}
