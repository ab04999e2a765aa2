import type { VNode } from "preact";
import type { OffsetAdvice, Playtest } from "../../../api/playtest";
import { text } from "../../../text/text";
import { formatSigned } from "../../format";
import { colorOfPlayer, nameAmong } from "./people";
import { Timing } from "./timing";

const FEWEST_PEOPLE = 2;
/** The measurement is no finer than this. */
const FITTING_MS = 5;
/** Phira's reviewers reject a chart that is further off. */
const TOLERATED_MS = 20;

function Write({ advice, value }: { advice: OffsetAdvice; value: number }): VNode {
  const { file, field } = advice;
  return <b>{text.value.playtest.write(file, field, advice.value, value)}</b>;
}

function FromPlayers({ advice }: { advice: OffsetAdvice }): VNode {
  const t = text.value.playtest;
  const { people, players } = advice;
  const names = (some: typeof players): string => t.list(some.map((p) => nameAmong(p, players)));
  const counted = players.filter((player) => player.counted);
  const uncalibrated = counted.filter((player) => !player.calibrated);
  const noAdvice = counted.length < FEWEST_PEOPLE ? t.tooFewPeople : t.noCommonLean;
  return (
    <section class={people ? "advice suggestion" : "advice"} aria-label={t.fromPlayers}>
      <small>{t.fromPlayers}</small>
      <p>{people ? t.everyoneHits(people.change_ms) : noAdvice}</p>
      {people && <Write advice={advice} value={people.write} />}
      {counted.length > 0 && (
        <small>
          {text.value.sentences([
            t.counted(names(counted)),
            uncalibrated.length > 0 ? t.notCalibrated(names(uncalibrated)) : t.allCalibrated,
          ])}
        </small>
      )}
    </section>
  );
}

function FromMusic({ advice }: { advice: OffsetAdvice }): VNode {
  const t = text.value.playtest;
  const { music } = advice;
  const isOff = music !== null && Math.abs(music.change_ms) > FITTING_MS;
  return (
    <section class={isOff ? "advice suggestion" : "advice"} aria-label={t.fromMusic}>
      <small>{t.fromMusic}</small>
      <p>{isOff ? t.musicLags(music.change_ms) : music ? t.musicFits : t.musicUnclear}</p>
      {isOff && <Write advice={advice} value={music.write} />}
      {music?.in_doubt && <small>{t.musicInDoubt}</small>}
    </section>
  );
}

/** What the players' hits say of the offset, beside what the music says. */
export function OffsetSection({ playtest }: { playtest: Playtest }): VNode {
  const t = text.value.playtest;
  const { offset_advice: advice, players } = playtest;
  const { people, music } = advice;
  const disagree =
    people &&
    music &&
    !music.in_doubt &&
    Math.abs(people.change_ms - music.change_ms) > TOLERATED_MS;
  return (
    <section class="part">
      <h3>
        {t.offset} <span class="note">{t.offsetNow(formatSigned(advice.offset_ms))}</span>
      </h3>
      <div class="columns">
        <FromPlayers advice={advice} />
        <FromMusic advice={advice} />
      </div>
      {disagree && <p class="suggestion">{t.disagree}</p>}
      <div class="timings">
        {players.map((timing, i) => (
          <Timing
            key={timing.device ?? timing.player}
            name={nameAmong(timing, players)}
            color={colorOfPlayer(i)}
            timing={timing}
            voice={advice.players[i]}
          />
        ))}
      </div>
    </section>
  );
}
