import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Game } from "../../../game/game";
import { text } from "../../../text/text";
import { type Beats, formatBeat, parseBeat } from "../../../time/beats";
import { STEPS_PER_SECOND } from "../../../time/fixed_step_loop";
import { showToast } from "../../parts/toasts";
import { showsLineNumbers } from "./line_numbers";
import { useBeats } from "./use_beats";
import { useKeys } from "./use_keys";

/** The step of an arrow key with Shift. */
const SMALL_STEP_BEATS = 1 / 4;

function BeatNow({ game: { readout }, beats }: { game: Game; beats: Beats | undefined }): VNode {
  const t = text.value;
  const beat = beats?.beatAt(readout.position.value);
  const written = (now: number): string =>
    readout.isRunning.value ? now.toFixed(2) : formatBeat(now);
  return <span class="beat-now">{t.beat(beat === undefined ? "–" : written(beat))}</span>;
}

interface Props {
  game: Game;
  /** What a step counts from, in seconds of the music. */
  positionNow: () => number;
  /** The picture is to stand still there. */
  onMove: (position: number) => void;
  children?: ComponentChildren;
}

/** The beat, and ways to step through a chart. None of them moves the room. */
export function InspectorBar({ game, positionNow, onMove, children }: Props): VNode {
  const t = text.value.inspector;
  const beats = useBeats(game.chart.value?.entry.id);
  const field = useRef<HTMLInputElement>(null);
  const moveTo = (position: number): void => onMove(Math.max(position, 0));
  const byFrames = (frames: number): void => moveTo(positionNow() + frames / STEPS_PER_SECOND);
  const byBeats = (count: number): void => beats && moveTo(beats.step(positionNow(), count));
  const arrow = (direction: 1 | -1) => (event: KeyboardEvent) =>
    byBeats(direction * (event.shiftKey ? SMALL_STEP_BEATS : 1));
  const toggleNumbers = (): void => void (showsLineNumbers.value = !showsLineNumbers.value);
  useKeys({
    Comma: () => byFrames(-1),
    Period: () => byFrames(1),
    ArrowLeft: arrow(-1),
    ArrowRight: arrow(1),
    KeyG: () => field.current?.focus(),
    KeyL: toggleNumbers,
  });
  const goToBeat = (event: Event): void => {
    event.preventDefault();
    const input = field.current;
    const beat = parseBeat(input?.value ?? "");
    if (!input || !beats || beat === undefined) return showToast(t.notABeat, "bad");
    input.value = "";
    // So that the keys step on from there.
    input.blur();
    moveTo(beats.positionOf(beat));
  };
  const step = (sign: string, label: string, key: string, onClick: () => void): VNode => (
    <button aria-label={label} title={`${label} (${key})`} onClick={onClick}>
      {sign}
    </button>
  );
  return (
    <fieldset class="row inspector" aria-label={t.name} disabled={!beats}>
      <BeatNow game={game} beats={beats} />
      <span class="choice">
        {step("«", t.beatBack, "←", () => byBeats(-1))}
        {step("‹", t.frameBack, ",", () => byFrames(-1))}
        {step("›", t.frameOn, ".", () => byFrames(1))}
        {step("»", t.beatOn, "→", () => byBeats(1))}
      </span>
      <form onSubmit={goToBeat}>
        <input
          ref={field}
          aria-label={t.goToBeat}
          placeholder={t.goToBeat}
          title={`${t.goToBeat} (G)`}
          enterKeyHint="go"
        />
      </form>
      <button aria-pressed={showsLineNumbers.value} title="L" onClick={toggleNumbers}>
        {t.lineNumbers}
      </button>
      {children}
    </fieldset>
  );
}
