// One scripted player plays a random chart twice: once in peace, and once through drop-outs,
// reloads, restarts of the server and pauses.

import { expect, test } from "vitest";
import { playBeginsAt, type SongPoint } from "../src/game/continuity";
import { Tally } from "../src/judge/tally";
import { NOTE_KINDS } from "../src/table/table";
import { randomNumbers } from "./random";
import { Session } from "./session";
import type { NoteSketch } from "./tables";

const SEEDS = Array.from({ length: 40 }, (_, i) => i + 1);
const NOTES = 40;
const SONG_SECONDS = 22;
/** No two strips overlap, and a lane is free again before its next note. */
const LANES = [-510, -170, 170, 510];
/** Real seconds. Each is more than a tick inside its window, and `undefined` is no touch. */
const ERRORS = [0, 0, 0, -0.04, 0.04, -0.12, 0.12, -0.175, undefined];
/** Seconds of the music round a note in which its player acts. */
const REACH = 0.25;

function seeded(seed: number) {
  const next = randomNumbers(seed);
  return {
    pick: <T>(values: readonly T[]): T => values[Math.floor(next() * values.length)],
    /** A multiple of a tick. */
    seconds: (least: number, most: number): number =>
      Math.round(100 * (least + next() * (most - least))) / 100,
  };
}
type Random = ReturnType<typeof seeded>;

interface ScriptedNote extends NoteSketch {
  x: number;
  endTime: number;
  /** The position at which the finger lands, if it does. */
  touchAt: number | undefined;
}

function scriptOf(random: Random, rate: number): ScriptedNote[] {
  return Array.from({ length: NOTES }, (_, i) => {
    const kind = random.pick(NOTE_KINDS);
    // Off the ticks, so that no rounding decides what happens in which.
    const time = 1.002 + i / 2;
    const error = random.pick(ERRORS);
    const hasTouch = error !== undefined && (kind === "tap" || Math.abs(error) < 0.1);
    const touchAt = hasTouch ? time + error * rate : undefined;
    return {
      kind,
      time,
      endTime: kind === "hold" ? time + 1.2 : time,
      x: LANES[i % LANES.length],
      touchAt,
    };
  });
}

interface Player {
  /** The stretches of the music that never were on the screen. */
  unseen: [number, number][];
  isLookingAway: boolean;
}

/** Plays by what is on the phone's screen. */
function attachPlayer(session: Session, script: ScriptedNote[]): Player {
  const player: Player = { unseen: [], isLookingAway: false };
  let down = new Set<number>();
  let page = session.page;
  let reached = 0;
  session.onFrame = (when: SongPoint) => {
    const { position, segment } = when;
    if (page !== session.page) down = new Set();
    page = session.page;
    if (playBeginsAt(when) - reached > 0.011) player.unseen.push([reached, playBeginsAt(when)]);
    reached = playBeginsAt(when);
    for (const [i, { kind, x, endTime, touchAt = Infinity }] of script.entries()) {
      const liftAt = kind === "hold" ? endTime : touchAt + 0.03;
      const isDue =
        !segment.paused && !player.isLookingAway && position >= touchAt && position < liftAt;
      if (isDue && !down.has(i)) session.press(`${i}`, x);
      else if (isDue && kind === "flick") session.move(`${i}`, x, 5000 * (position - touchAt));
      else if (!isDue && down.has(i)) session.lift(`${i}`);
      if (isDue) down.add(i);
      else down.delete(i);
    }
  };
  return player;
}

type Fault = (session: Session, random: Random, player: Player) => void;

const pause: Fault = (session, random) => {
  session.steer({ action: "pause" });
  session.wait(random.seconds(0.1, 1));
};
const resume: Fault = (session) => session.steer({ action: "play", run_up: 1 });
const reload: Fault = (session, random) => {
  session.closePage();
  session.wait(random.seconds(0.1, 2));
  session.openPage();
  session.wait(0.1);
};
const restart: Fault = (session, random) => {
  session.restartServer(random.pick([0, random.seconds(0, 1.5)]));
  session.wait(random.seconds(0.1, 2));
};
/** The friends have stopped, so the player stops too, though the phone runs on. */
const lookAway: Fault = (_session, _random, player) => (player.isLookingAway = true);
const offline =
  (...faults: Fault[]): Fault =>
  (session, random, player) => {
    session.isOnline = false;
    for (const fault of faults) fault(session, random, player);
    session.wait(random.seconds(0.1, 2));
    session.isOnline = true;
    player.isLookingAway = false;
    session.wait(0.1);
  };

/** In none of these does the song pass a note that the player cannot see. */
const HARMLESS: Fault[][] = [
  [pause, resume],
  [offline()],
  [offline(pause, lookAway), resume],
  [offline(pause, resume)],
  [offline(restart, lookAway), resume],
  [pause, reload, resume],
  [offline(pause), reload, resume],
  [pause, restart, reload, resume],
];
const ALL: Fault[][] = [
  ...HARMLESS,
  [reload],
  [pause, offline(resume)],
  [restart, offline(resume)],
];

function playThrough(seed: number, faults: Fault[][]) {
  const random = seeded(seed);
  const rate = random.pick([1, 0.5]);
  const script = scriptOf(random, rate);
  const session = new Session(script, { seconds: SONG_SECONDS, rate });
  const player = attachPlayer(session, script);
  session.wait(0.5);
  for (let left = faults.length > 0 ? 8 : 0; left > 0; left--) {
    session.wait(random.seconds(0.1, 4) / rate);
    if (session.roomPoint.position > SONG_SECONDS - 4) break;
    for (const fault of random.pick(faults)) fault(session, random, player);
  }
  session.playTo(SONG_SECONDS + 0.1);
  const { result, run } = session.page;
  return { script, unseen: player.unseen, result, verdicts: run.verdicts };
}

const gradesOf = ({ verdicts }: ReturnType<typeof playThrough>) =>
  new Map(verdicts.map(({ note, grade }) => [note.id, grade]));

test.each(SEEDS)("seed %s: faults that hide no note leave the result as it is", (seed) => {
  const unbroken = playThrough(seed, []);
  const broken = playThrough(seed, HARMLESS);
  expect(unbroken.result).toMatchObject({ notesPlayed: NOTES });
  expect(gradesOf(broken)).toEqual(gradesOf(unbroken));
  expect(broken.result).toEqual(unbroken.result);
});

test.each(SEEDS)("seed %s: after any faults, each note that was seen has its grade", (seed) => {
  const expected = gradesOf(playThrough(seed, []));
  const broken = playThrough(seed, ALL);
  const grades = gradesOf(broken);
  for (const [id, { time, endTime }] of broken.script.entries()) {
    const isSeen = broken.unseen.every(([from, to]) => endTime + REACH < from || time - REACH > to);
    if (isSeen) expect(grades.get(id), `note ${id}`).toBe(expected.get(id));
  }
  const tally = new Tally(NOTES);
  for (const { grade, error } of broken.verdicts) tally.add(grade, error);
  expect(grades.size, "no note counts twice").toBe(broken.verdicts.length);
  expect(broken.result).toMatchObject({
    score: tally.score,
    accuracy: tally.accuracy,
    notesPlayed: grades.size,
  });
});
