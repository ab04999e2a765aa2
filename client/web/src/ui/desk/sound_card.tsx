import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { sendJson } from "../../api/http";
import { soundIsOn, unlockSound } from "../../audio/output";
import { HostTuner, type TuningProgress } from "../../audio/tuning/host_tuner";
import { mayHaveMicrophone } from "../../audio/tuning/microphone";
import type { Game } from "../../game/game";
import { startRoomSpeaker } from "../../game/room_speaker";
import { isPresent, type Member, SOUND_POLICIES } from "../../room/messages";
import { text } from "../../text/text";
import { formatSigned } from "../format";
import { Choice } from "../parts/choice";
import { Failure } from "../parts/failure";
import { Icon } from "../parts/icon";
import { players } from "../parts/members";
import { showFailure } from "../parts/toasts";
import { room } from "../session";

function OneSpeaker({ game }: { game: Game }): VNode {
  const t = text.value;
  const sound = room.roster.value?.sound;
  const isSpeaker = sound === "host";
  useEffect(() => {
    // The picture's own sound would double the music.
    game.playsMusic.value = !isSpeaker;
    if (!isSpeaker) return undefined;
    const stopSpeaker = startRoomSpeaker(room, game.feed);
    // So the click that starts the song also turns the sound on.
    document.addEventListener("click", unlockSound);
    return () => {
      stopSpeaker();
      document.removeEventListener("click", unlockSound);
    };
  }, [isSpeaker]);
  return (
    <>
      <Choice
        label={t.roomSound.whoPlays}
        options={SOUND_POLICIES}
        value={sound}
        nameOf={(policy) => t.roomSound.policies[policy]}
        onChoose={(policy) => {
          if (policy === "host") unlockSound();
          sendJson("PUT", room.path, { sound: policy }).catch(showFailure);
        }}
      />
      {isSpeaker && <p class="note">{t.roomSound.keepOpen}</p>}
      {isSpeaker && !soundIsOn.value && (
        <button class="primary" onClick={unlockSound}>
          <Icon name="sound" /> {t.turnSoundOn}
        </button>
      )}
    </>
  );
}

function PhoneRow({ phone, progress }: { phone: Member; progress: TuningProgress }): VNode {
  const t = text.value.tuning;
  const state = phone.tuning ?? "untuned";
  const results = progress.step === "done" ? progress.results : [];
  const { outcome, offset_us: offsetUs } =
    results.find((result) => result.member === phone.member) ?? {};
  const hasTurn = progress.step === "listening" && progress.member === phone.member;
  // A phone refuses a result if its own clock has slipped meanwhile.
  const fault = outcome === "tuned" ? "unsteady" : outcome;
  return (
    <li class={hasTurn ? "own" : undefined}>
      <b>{phone.name}</b>
      {state === "tuned" && offsetUs !== undefined && (
        <span class="state">{formatSigned(offsetUs / 1000)} ms</span>
      )}
      <span class={`state is-${state}`}>{t.states[state]}</span>
      {state === "unheard" && fault && fault !== "cancelled" && (
        <small>{t.phoneFaults[fault]}</small>
      )}
    </li>
  );
}

function TuningControls({ tuner, canStart }: { tuner: HostTuner; canStart: boolean }): VNode {
  const t = text.value;
  const progress = tuner.progress.value;
  if (progress.step === "asking" || progress.step === "listening") {
    return (
      <div class="upload-progress" role="status">
        {progress.step === "asking" ? t.tuning.asking : t.tuning.listening}
        <progress value={progress.step === "listening" ? progress.share : 0} />
        <button onClick={() => tuner.cancel()}>{t.cancel}</button>
      </div>
    );
  }
  return (
    <>
      <button disabled={!canStart} onClick={() => void tuner.start()}>
        {t.tuning.start}
      </button>
      {progress.step === "failed" && <Failure failure={progress.failure} />}
      {progress.step === "fault" && (
        <p class="failure" role="alert">
          {t.sentences([t.tuning.hostFaults[progress.fault], t.tuning.nothingChanged])}
        </p>
      )}
    </>
  );
}

function Tuning({ game }: { game: Game }): VNode {
  const t = text.value.tuning;
  const tuner = useMemo(() => new HostTuner(room), []);
  useEffect(() => () => tuner.cancel(), []);
  const phones = players().filter((member) => isPresent(member) && member.tuning !== null);
  let obstacle: string | undefined;
  if (!mayHaveMicrophone()) obstacle = t.hostFaults.insecure;
  else if (game.readout.isRunning.value) obstacle = t.pauseFirst;
  else if (phones.every((phone) => phone.state === "loading")) obstacle = t.nobodyReady;
  return (
    <>
      <TuningControls tuner={tuner} canStart={!obstacle} />
      <p class="note">{obstacle ?? t.explained}</p>
      {phones.length > 0 && (
        <ul class="members" aria-label={t.phones}>
          {phones.map((phone) => (
            <PhoneRow key={phone.member} phone={phone} progress={tuner.progress.value} />
          ))}
        </ul>
      )}
    </>
  );
}

/** The two cures for an echo in the room. `game` is the one that follows the room. */
export function SoundCard({ game }: { game: Game }): VNode {
  return (
    <section class="card room-sound">
      <h2>{text.value.roomSound.heading}</h2>
      <OneSpeaker game={game} />
      <Tuning game={game} />
    </section>
  );
}
