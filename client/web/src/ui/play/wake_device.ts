import NoSleep from "nosleep.js";
import { unlockSound } from "../../audio/output";

let noSleep: NoSleep | undefined;

/** Turns the sound on and keeps the screen lit. Call it from a click: nothing else may. */
export function wakeDevice(): void {
  unlockSound();
  // Plain http has no wake lock, so the library loops a silent video.
  noSleep ??= new NoSleep();
  // A phone that refuses only dims as it always does.
  noSleep.enable().catch(() => undefined);
}

export function letSleep(): void {
  if (noSleep?.isEnabled) noSleep.disable();
}
