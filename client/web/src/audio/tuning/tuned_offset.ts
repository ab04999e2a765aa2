// The sound offset that the host's microphone has found for this device.

import { batch, computed } from "@preact/signals";
import { remembered, settings } from "../../settings";

interface TunedOffset {
  /** Null while there is none. */
  offsetMs: number | null;
  /** What the settings were before the microphone first changed them. */
  ownOffsetMs: number;
  hadCalibrated: boolean;
}

const NONE: TunedOffset = { offsetMs: null, ownOffsetMs: 0, hadCalibrated: false };

const stored = remembered("tunedOffset", NONE, {
  isValid: ({ ownOffsetMs }) => Number.isFinite(ownOffsetMs),
});

/** It ends when the player sets another offset. */
export const isTuned = computed(() => stored.value.offsetMs === settings.audioOffsetMs.value);

export function takeTunedOffset(offsetUs: number): void {
  const { audioOffsetMs, hasCalibrated } = settings;
  const offsetMs = Math.round(offsetUs / 100) / 10;
  const before = isTuned.peek()
    ? stored.peek()
    : { ownOffsetMs: audioOffsetMs.peek(), hadCalibrated: hasCalibrated.peek() };
  batch(() => {
    stored.value = { ...before, offsetMs };
    audioOffsetMs.value = offsetMs;
    hasCalibrated.value = true;
  });
}

export function undoTuning(): void {
  const { ownOffsetMs, hadCalibrated } = stored.peek();
  batch(() => {
    stored.value = NONE;
    settings.audioOffsetMs.value = ownOffsetMs;
    settings.hasCalibrated.value = hadCalibrated;
  });
}
