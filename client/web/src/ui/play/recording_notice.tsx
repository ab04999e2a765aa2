import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Game } from "../../game/game";
import { remembered, settings } from "../../settings";
import { text } from "../../text/text";

const hasBeenTold = remembered<boolean>("knowsOfReplays", false);

/** Says that touches are recorded, until this browser has gone on from it to play. */
export function RecordingNotice({ game }: { game: Game }): VNode | null {
  const t = text.value;
  const isOn = settings.recordsTouches.value;
  useEffect(
    () => () => {
      if (game.mode.peek() === "play" && game.readout.isRunning.peek()) hasBeenTold.value = true;
    },
    [],
  );
  if (hasBeenTold.value || game.mode.value === "auto") return null;
  return (
    <p class="recording-notice">
      {isOn ? t.touchesRecorded : t.touchesNotRecorded}
      <button onClick={() => (settings.recordsTouches.value = !isOn)}>
        {isOn ? t.stopRecording : t.recordAgain}
      </button>
    </p>
  );
}
