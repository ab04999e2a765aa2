import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { BEAT_MS, calibratedOffsets, type Cue, CUES } from "../../audio/calibration";
import { offsetFromTaps, tapError, TAPS_NEEDED } from "../../audio/calibration";
import { startMetronome } from "../../audio/metronome";
import { unlockSound } from "../../audio/output";
import { isTuned } from "../../audio/tuning/tuned_offset";
import { MAX_OFFSET_MS, settings } from "../../settings";
import { text } from "../../text/text";
import { formatSigned } from "../format";
import { Choice } from "../parts/choice";

const SHOWN_ERROR_MS = 300;

/** Saves what the taps show. Returns the sentences that say what was stored. */
function save(cue: Cue, measuredMs: number): string[] {
  const t = text.peek();
  const { audioOffsetMs: audio, inputOffsetMs: input } = settings;
  const before = { audioMs: audio.peek(), inputMs: input.peek(), isTuned: isTuned.peek() };
  const { audioMs, inputMs, isCapped } = calibratedOffsets(before, cue, measuredMs, MAX_OFFSET_MS);
  audio.value = audioMs;
  input.value = inputMs;
  settings.hasCalibrated.value = true;

  const sentences = [t.tapsLandAt(formatSigned(measuredMs))];
  if (isCapped) sentences.push(t.offsetCapped(MAX_OFFSET_MS));
  sentences.push(t.offsetSaved[cue](formatSigned(cue === "sound" ? audioMs : inputMs)));
  if (cue === "picture" && audioMs !== before.audioMs)
    sentences.push(t.soundOffsetFollows(formatSigned(before.audioMs), formatSigned(audioMs)));
  return sentences;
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
  const [saved, setSaved] = useState<string[]>([]);
  const isDone = errors.length >= TAPS_NEEDED;
  const isRunning = firstBeatMs !== undefined && !isDone;
  const measured = isDone ? offsetFromTaps(errors) : undefined;

  useEffect(
    () => (isRunning && cue === "sound" ? startMetronome(firstBeatMs) : undefined),
    [isRunning, firstBeatMs],
  );
  // Not useEffect, which would first show a frame without the outcome.
  useLayoutEffect(() => {
    if (measured !== undefined) setSaved(save(cue, measured));
  }, [measured]);
  const reset = (beginsAtMs: number | undefined): void => {
    setErrors([]);
    setFirstBeatMs(beginsAtMs);
  };
  const tap = ({ timeStamp }: Event): void => {
    if (isRunning) setErrors((before) => [...before, tapError(timeStamp - firstBeatMs)]);
  };
  const outcome = measured === undefined ? t.tapsTooUneven : t.sentences(saved);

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
