// A person at a phone: fingers that tremble, slide and err, on a screen that reports them 120 times
// a second, each time a little after the frame that it fell in.

import { Performer, type Rules } from "../src/game/performer";
import { Recorder, type Replay, ReplaySender, type Results } from "../src/game/recorder";
import type { Run } from "../src/game/run";
import { Fingers } from "../src/judge/fingers";
import { SoloPlayback } from "../src/room/solo_playback";
import { type Point, Scene } from "../src/scene/scene";
import { Track } from "../src/table/curves";
import { type Note, NOTE_KINDS, type Table } from "../src/table/table";
import { GameClock } from "../src/time/game_clock";
import { positionIn, segmentAt } from "../src/time/timeline";
import { type NoteSketch, tableOf } from "./tables";

const TOUCH_US = 8333;
const TOUCH_DELAY_US = 11_000;

/** From 0 to 1. */
export function seededRandom(seed: number): () => number {
  let state = seed * 7919 + 104_729;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Notes of all kinds on a line that sways and turns all the time. */
export function busyChart(seconds: number, notes: number, random: () => number): Table {
  const sketches = Array.from({ length: notes }, (_, i): NoteSketch => {
    const time = 1 + ((seconds - 2) * (i + random() / 2)) / notes;
    const kind = random() < 0.3 ? "tap" : NOTE_KINDS[Math.floor(4 * random())];
    const endTime = kind === "hold" ? time + 0.2 + 0.6 * random() : time;
    return { kind, time, endTime, x: Math.round(900 * random() - 450) };
  });
  const swaying = (reach: number, period: number): Track[] => {
    const moves = Array.from({ length: Math.ceil(seconds / period) }, (_, i) => {
      const from = i % 2 === 0 ? -reach : reach;
      return { start: i * period, end: (i + 1) * period, from, to: -from, shape: undefined };
    });
    return [new Track(-reach, moves)];
  };
  const line = { x: swaying(150, 1.3), y: swaying(200, 2.1), angle: swaying(40, 1.7) };
  return { ...tableOf(sketches, line), offsetSeconds: 0.137 };
}

/** What a finger does for one note, in chart seconds. */
interface Gesture {
  note: Note;
  start: number;
  end: number;
  /** How far along the line it is off the note, in px of the canvas. */
  offAt(time: number): number;
}

interface Setup extends Partial<Rules> {
  seconds: number;
  rate?: number;
  /** 1 misses about every third note. */
  sloppiness?: number;
}

export class SimulatedPlayer {
  readonly scene: Scene;
  readonly performer: Performer;
  readonly playback: SoloPlayback;
  /** What the server would have got, through JSON. */
  readonly results: Results[] = [];
  readonly replays: Replay[] = [];
  moves = 0;

  private nowUs = 0;
  private ticks = 0;
  private readonly clock = new GameClock();
  private readonly gestures: Gesture[];
  private down = new Set<Gesture>();
  private readonly recorder = new Recorder(async (_, body) => void this.results.push(body));
  private readonly sender = new ReplaySender(
    async (_, body) => void this.replays.push(JSON.parse(JSON.stringify(body))),
  );

  constructor(
    table: Table,
    private readonly random: () => number,
    { seconds, rate = 1, sloppiness = 1, ...rules }: Setup,
  ) {
    let ids = 0;
    const newId = (): string => `${++ids}`.padStart(24, "0");
    this.scene = new Scene(table);
    this.scene.stretch(711 / 1350, 400 / 900);
    this.playback = new SoloPlayback(
      { paused: false, rate, stop_at: seconds },
      () => this.nowUs / 1000,
    );
    this.performer = new Performer(
      this.scene,
      { mode: "play", preset: "standard", mirrored: false, revision: 1, ...rules },
      new Fingers(),
      {
        newRunId: newId,
        newPieceId: newId,
        onRunLeft: (run) => this.send(run),
        onTouchHit: () => undefined,
        onGesture: () => undefined,
      },
    );
    this.performer.recordsTouches = true;
    const seen = table.realNotes.filter(() => random() > sloppiness / 8);
    this.gestures = seen.map((note) => this.plan(note, rate, sloppiness));
  }

  /** Plays for so many real seconds. */
  play(seconds: number): void {
    for (const endUs = this.nowUs + seconds * 1e6; this.nowUs < endUs;) {
      this.nowUs += TOUCH_US;
      this.touch(Math.max(this.nowUs - TOUCH_DELAY_US, 0));
      if (++this.ticks % 2 !== 0) continue;
      const frame = this.clock.advance(this.playback.timeline.value, this.nowUs, this.nowUs);
      this.performer.advance(frame, this.nowUs, true);
    }
  }

  /** Leaves the page. */
  finish(): void {
    this.performer.flushReplay();
    this.send(this.performer.run);
  }

  private send(run: Run): void {
    this.recorder.send("chart", run);
    this.sender.send("chart", run);
  }

  private plan(note: Note, rate: number, sloppiness: number): Gesture {
    const { random } = this;
    const spread = (most: number): number => most * (random() + random() - 1);
    const hit = note.time + spread(0.06 + 0.2 * sloppiness) * rate;
    const aim = spread(60 + 170 * sloppiness);
    const length = note.endTime - note.time;
    const [before, after, pxPerSecond] = {
      tap: [0, 0.09 * rate, spread(200)],
      hold: [0, length * (1.1 - 0.9 * sloppiness * random()), spread(200)],
      drag: [0.1 * rate, 0.12 * rate, spread(1500)],
      flick: [0.03 * rate, 0.1 * rate, 3000 * (1 - sloppiness * random())],
    }[note.kind];
    const offAt = (time: number): number => aim + (pxPerSecond * (time - hit)) / rate;
    return { note, start: hit - before, end: hit + after, offAt };
  }

  private pointOf({ note, offAt }: Gesture, time: number): Point {
    const { scene, random } = this;
    const along = scene.alongLine(note) + offAt(time) * scene.scaleX;
    const { x, y } = scene.pose(note.line, time).pointAt(along, -20);
    return { x: x + random() - 0.5, y: y + random() - 0.5 };
  }

  private touch(atUs: number): void {
    const { performer } = this;
    const timeline = this.playback.timeline.value;
    const segment = segmentAt(timeline, atUs);
    const when = { epoch: timeline.epoch, atUs, segment, position: positionIn(segment, atUs) };
    const time = when.position - this.scene.table.offsetSeconds;
    const down = new Set(this.gestures.filter(({ start, end }) => start <= time && time < end));
    for (const gesture of this.down)
      if (!down.has(gesture)) performer.lift(`${gesture.note.id}`, when);
    for (const gesture of down) {
      const action = this.down.has(gesture) ? "move" : "press";
      performer[action](`${gesture.note.id}`, this.pointOf(gesture, time), when, atUs / 1e6);
      this.moves++;
    }
    this.down = down;
  }
}
