import type { VNode } from "preact";
import type { Passage } from "../../../api/playtest";
import { text } from "../../../text/text";
import { formatTime } from "../../format";
import { Icon } from "../../parts/icon";
import { type NoteName, showPlace } from "../own_view";

interface Props {
  chart: string;
  passage: Pick<Passage, "start" | "end" | "start_beat" | "end_beat" | "lines">;
  /** Those that get a ring. */
  notes: readonly NoteName[];
}

/** Names a passage by its time, lines and beats. A click replays it at the desk. */
export function PassageButton({ chart, passage, notes }: Props): VNode {
  const t = text.value.playtest;
  const { start, end, lines } = passage;
  const times = new Set([formatTime(start, 1), formatTime(end, 1)]);
  const where = [lines.length > 0 && t.lines(lines), t.beats(passage.start_beat, passage.end_beat)];
  const watch = (): void =>
    showPlace({ chart, position: start, end, line: lines.at(0), notes, replays: true });
  return (
    <button class="passage" title={t.watch} onClick={watch}>
      <time>
        <Icon name="play" /> {[...times].join("–")}
      </time>{" "}
      <span>{where.filter(Boolean).join(" · ")}</span>
    </button>
  );
}
