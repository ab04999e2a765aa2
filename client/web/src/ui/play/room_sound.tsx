import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { PhoneTuner } from "../../audio/tuning/phone_tuner";
import { isTuned, undoTuning } from "../../audio/tuning/tuned_offset";
import type { Game } from "../../game/game";
import { remembered, settings } from "../../settings";
import { text } from "../../text/text";
import { formatSigned } from "../format";
import { room } from "../session";

/** For this tab only: next time the headphones may be off, and the phone would make an echo. */
const hasHeadphones = remembered<boolean>("headphones", false, { storage: "sessionStorage" });

/** Leaves the music to the host's speaker where the room says so, and takes part in tunings. */
export function useRoomSound(game: Game): PhoneTuner {
  useSignalEffect(() => {
    const sound = room.roster.value?.sound;
    const playsMusic = sound !== undefined && (sound !== "host" || hasHeadphones.value);
    game.playsMusic.value = game.feed.wantsMusic.value = playsMusic;
  });
  const tuner = useMemo(() => new PhoneTuner(room), []);
  useSignalEffect(() => room.report({ tuning: tuner.state.value }));
  useSignalEffect(() => {
    if (game.readout.isRunning.value) tuner.hasNewOffset.value = false;
  });
  useEffect(() => {
    room.onTuning = (news) => tuner.receive(news);
    return () => {
      room.onTuning = undefined;
      tuner.stop();
    };
  }, []);
  return tuner;
}

function TuningNotice({ tuner }: { tuner: PhoneTuner }): VNode | null {
  const t = text.value;
  const fault = tuner.fault.value;
  if (tuner.isUnderWay.value) return <p class="waiting">{t.tuning.keepQuiet}</p>;
  if (fault) {
    return (
      <p class="not-tuned">
        {t.sentences([t.tuning.phoneFaults[fault], t.tuning.offsetStays])}
        <button onClick={() => (tuner.fault.value = undefined)}>{t.close}</button>
      </p>
    );
  }
  if (!isTuned.value || !tuner.hasNewOffset.value) return null;
  return (
    <p>
      {t.tuning.tunedTo(formatSigned(settings.audioOffsetMs.value))}
      <button onClick={undoTuning}>{t.tuning.undo}</button>
    </p>
  );
}

export function SoundNotices({ game, tuner }: { game: Game; tuner: PhoneTuner }): VNode {
  const t = text.value;
  return (
    <div class="sound-notices" role="status">
      {room.roster.value?.sound === "host" && !game.scores.result.value && (
        <p>
          {t.roomSound.fromHost}
          <button
            aria-pressed={hasHeadphones.value}
            onClick={() => (hasHeadphones.value = !hasHeadphones.value)}
          >
            {t.roomSound.inHeadphones}
          </button>
        </p>
      )}
      <TuningNotice tuner={tuner} />
    </div>
  );
}
