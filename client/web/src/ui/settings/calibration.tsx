import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { BEAT_MS, offsetFromTaps, tapError, TAPS_NEEDED } from "../../audio/calibration";
import { startMetronome } from "../../audio/metronome";
import { unlockSound } from "../../audio/output";
import { clamp } from "../../math";
import { MAX_OFFSET_MS, settings } from "../../settings";
import { text } from "../../text/text";
import { formatSigned } from "../format";
import { Choice } from "../parts/choice";

/** Taps to the picture show the input offset. Taps to the sound show that and the audio offset. */
const CUES = ["sound", "picture"] as const;
type Cue = (typeof CUES)[number];
const SHOWN_ERROR_MS = 300;

function save(cue: Cue, measuredMs: number): void {
  const { audioOffsetMs: audio, inputOffsetMs: input } = settings;
  const limited = (ms: number): number => clamp(ms, -MAX_OFFSET_MS, MAX_OFFSET_MS);
  if (cue === "sound") {
    audio.value = limited(measuredMs - input.value);
    return;
  }
  // An earlier test by ear measured the sum of the two offsets, so that sum is kept.
  if (audio.value !== 0) audio.value = limited(audio.value + input.value - measuredMs);
  input.value = limited(measuredMs);
}

/** A note that meets the line on each beat. */
function FallingNote({ firstBeatMs }: { firstBeatMs: number }): VNode {
  const note = useRef<HTMLElement>(null);
  useEffect(() => {
    const fall = note.current?.animate(
      { top: ["0%", "100%"] },
      { duration: BEAT_MS, iterations: Infinity },
    );
    if (fall) fall.startTime = firstBeatMs - BEAT_MS;
  }, [firstBeatMs]);
  return (
    <span class="lane">
      <i ref={note} />
    </span>
  );
}

export function Calibration(): VNode {
  const t = text.value;
  const [cue, setCue] = useState<Cue>("sound");
  const [firstBeatMs, setFirstBeatMs] = useState<number>();
  const [errors, setErrors] = useState<number[]>([]);
  const isDone = errors.length >= TAPS_NEEDED;
  const isRunning = firstBeatMs !== undefined && !isDone;
  const measured = isDone ? offsetFromTaps(errors) : undefined;

  useEffect(
    () => (isRunning && cue === "sound" ? startMetronome(firstBeatMs) : undefined),
    [isRunning, firstBeatMs],
  );
  // Not useEffect, which runs a frame after the page has said that the offset is saved.
  useLayoutEffect(() => {
    if (measured !== undefined) save(cue, measured);
  }, [measured]);
  const reset = (beginsAtMs: number | undefined): void => {
    setErrors([]);
    setFirstBeatMs(beginsAtMs);
  };
  const tap = ({ timeStamp }: Event): void => {
    if (isRunning) setErrors((before) => [...before, tapError(timeStamp - firstBeatMs)]);
  };
  const outcome = measured === undefined ? t.tapsTooUneven : t.offsetSaved(formatSigned(measured));

  return (
    <div class="calibration">
      <div class="row">
        <Choice
          label={t.calibration}
          options={CUES}
          value={cue}
          nameOf={(option) => t.cues[option]}
          onChoose={(option) => {
            setCue(option);
            reset(undefined);
          }}
        />
        <button
          class="primary"
          onKeyDown={(event) => /^Key/.test(event.code) && !event.repeat && tap(event)}
          onClick={({ timeStamp }) => {
            unlockSound();
            reset(timeStamp + BEAT_MS);
          }}
        >
          {firstBeatMs === undefined ? t.start : t.restart}
        </button>
      </div>
      <div class="pad" onPointerDown={tap}>
        {isRunning && cue === "picture" && <FallingNote firstBeatMs={firstBeatMs} />}
        <p role="status">{isDone ? outcome : t.cueHints[cue]}</p>
        {firstBeatMs === undefined && <small>{t.pressStart}</small>}
        {isRunning && <b>{`${errors.length} / ${TAPS_NEEDED}`}</b>}
      </div>
      <div class="scatter">
        <small>{t.early}</small>
        {errors.map((error, i) => (
          <i key={i} style={{ left: `${50 + Math.min((50 * error) / SHOWN_ERROR_MS, 50)}%` }} />
        ))}
        <small>{t.late}</small>
      </div>
    </div>
  );
}
