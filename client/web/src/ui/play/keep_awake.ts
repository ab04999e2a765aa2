import NoSleep from "nosleep.js";

let noSleep: NoSleep | undefined;

/** Call it from a click. Plain http has no wake lock, so the library loops a silent video. */
export function keepAwake(): void {
  noSleep ??= new NoSleep();
  // A phone that refuses only dims as it always does.
  noSleep.enable().catch(() => undefined);
}

export function letSleep(): void {
  if (noSleep?.isEnabled) noSleep.disable();
}
