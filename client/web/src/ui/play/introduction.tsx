import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Game } from "../../game/game";
import { remembered, settings } from "../../settings";
import { text } from "../../text/text";
import { LONGEST_NAME } from "../settings/name_field";
import { openCalibration } from "../settings/settings_dialog";

/** What a device is called until its owner says otherwise. */
const GENERATED_NAME = /^(Player|玩家) \d{3}$/;

const hasPlayed = remembered<boolean>("hasPlayed", false);

/** True until the first song that this browser plays has begun. */
export function useIsFirstPlay(game: Game): boolean {
  useSignalEffect(() => {
    if (game.mode.value === "play" && game.readout.isRunning.value) hasPlayed.value = true;
  });
  return !hasPlayed.value && game.mode.value !== "auto";
}

/** Asks for a name and offers calibration. A player may ignore both. */
export function Introduction(): VNode {
  const t = text.value;
  const nameAtFirst = useMemo(() => settings.name.peek(), []);
  const name = settings.name.value;
  return (
    <div class="introduction">
      <label>
        {t.askName}
        <input
          class="name"
          placeholder={nameAtFirst}
          maxLength={LONGEST_NAME}
          enterKeyHint="done"
          defaultValue={GENERATED_NAME.test(name) ? "" : name}
          // On each key, since an iPhone leaves the field without a change event when Ready is tapped.
          onInput={({ currentTarget }) =>
            (settings.name.value = currentTarget.value.trim() || nameAtFirst)
          }
        />
      </label>
      {!settings.hasCalibrated.value && (
        <p>
          {t.offerCalibration} <button onClick={openCalibration}>{t.calibrateNow}</button>
        </p>
      )}
    </div>
  );
}
