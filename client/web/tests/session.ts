import type { SongPoint } from "../src/game/continuity";
import { Performer, type Rules } from "../src/game/performer";
import { loadGame, type PackedGame, saveGame } from "../src/game/saved_game";
import { Fingers } from "../src/judge/fingers";
import type { Control } from "../src/room/messages";
import { SoloPlayback } from "../src/room/solo_playback";
import { Scene } from "../src/scene/scene";
import { GameClock } from "../src/time/game_clock";
import { positionIn, type Segment, segmentAt, type Timeline } from "../src/time/timeline";
import { storedInMemory } from "./memory_storage";
import { type NoteSketch, tableOf } from "./tables";

export const TICK_US = 10_000;

export interface SessionSetup extends Partial<Rules> {
  seconds?: number;
  rate?: number;
}

/** A room and one phone in it, on a clock that is moved by hand, with a frame at each tick. */
export class Session {
  performer: Performer | undefined;
  /** While this is false, the phone plays on by the last timeline that it got. */
  isOnline = true;
  gestures = 0;
  /** Runs after each frame. */
  onFrame: (when: SongPoint) => void = () => undefined;

  private nowUs = 0;
  private restarts = 0;
  private runs = 0;
  private pieces = 0;
  private room: SoloPlayback;
  private heard: Timeline;
  private rules: Rules;
  private clock = new GameClock();
  private readonly slot = storedInMemory<PackedGame>();

  constructor(
    private notes: NoteSketch[],
    { seconds = 20, rate = 1, ...rules }: SessionSetup = {},
  ) {
    this.rules = { mode: "play", preset: "standard", mirrored: false, revision: 1, ...rules };
    this.room = this.openRoom({ paused: false, rate, stop_at: seconds });
    this.heard = this.timeline;
    this.openPage();
  }

  get page(): Performer {
    if (!this.performer) throw new Error("The page is closed.");
    return this.performer;
  }

  get tally() {
    return this.page.pass.judge.tally;
  }

  /** Where the room is, whatever the phone believes. */
  get roomPoint(): SongPoint {
    return this.pointIn(this.timeline);
  }

  control(command: Control): void {
    this.room.control(command);
  }

  /** The room comes back paused, in a new epoch. A crash loses `secondsLost` of its position. */
  restartServer(secondsLost = 0): void {
    const { position, segment } = this.roomPoint;
    const { rate, loop, stop_at } = segment;
    const saved = Math.max(position, segment.run_up_until ?? 0) - secondsLost;
    this.room = this.openRoom({ position: Math.max(saved, 0), rate, loop, stop_at });
    this.restarts++;
  }

  closePage(): void {
    this.page.flushReplay();
    const { run, result } = this.page;
    const ranking = { run: run.id, players: [] };
    saveGame(this.slot, { savedAt: 0, series: "song", rate: 1, loop: null, run, result, ranking });
    this.performer = undefined;
  }

  openPage(): void {
    this.clock = new GameClock();
    this.performer = new Performer(new Scene(tableOf(this.notes)), this.rules, new Fingers(), {
      newRunId: () => `run ${++this.runs}`,
      newPieceId: () => `piece ${++this.pieces}`,
      onRunLeft: () => undefined,
      onTouchHit: () => undefined,
      onGesture: () => this.gestures++,
    });
    this.performer.recordsTouches = true;
    const saved = loadGame(this.slot, "song", 0);
    if (saved) this.performer.restore(saved.run, saved.result);
  }

  /** With `notes`, the chart changes to its next revision. */
  change(rules: Partial<Rules>, notes?: NoteSketch[]): void {
    this.rules = { ...this.rules, ...rules };
    if (notes) {
      this.notes = notes;
      this.rules.revision++;
    }
    this.page.change(notes ? new Scene(tableOf(notes)) : this.page.scene, this.rules);
  }

  /** Lets real seconds pass. */
  wait(seconds: number): void {
    for (let ticks = Math.round((seconds * 1e6) / TICK_US); ticks > 0; ticks--) {
      this.nowUs += TICK_US;
      if (this.isOnline) this.heard = this.timeline;
      if (!this.performer) continue;
      this.performer.advance(
        this.clock.advance(this.heard, this.nowUs, this.nowUs),
        this.nowUs,
        true,
      );
      this.onFrame(this.pointIn(this.heard));
    }
  }

  /** Until the phone's song, which must be running, is at this position. */
  playTo(position: number): void {
    const now = this.pointIn(this.heard);
    this.wait((position - now.position) / now.segment.rate);
  }

  press(id: string, x = 0): void {
    this.page.press(id, { x, y: 0 }, this.pointIn(this.heard), this.nowUs / 1e6);
  }

  move(id: string, x: number, y: number): void {
    this.page.move(id, { x, y }, this.pointIn(this.heard), this.nowUs / 1e6);
  }

  lift(id: string): void {
    this.page.lift(id, this.pointIn(this.heard));
  }

  cancel(id: string): void {
    this.page.cancel(id, this.pointIn(this.heard));
  }

  tapAt(...positions: number[]): void {
    for (const position of positions) {
      this.playTo(position);
      this.press("tap");
      this.lift("tap");
    }
  }

  /** Gives a command, and waits until it is in force. */
  steer(command: Control): void {
    this.control(command);
    this.wait(0.1);
  }

  private get timeline(): Timeline {
    return { ...this.room.timeline.value, epoch: `epoch ${this.restarts}` };
  }

  private openRoom(opening: Partial<Segment>): SoloPlayback {
    return new SoloPlayback({ ...opening, at_us: this.nowUs }, () => this.nowUs / 1000);
  }

  private pointIn(timeline: Timeline): SongPoint {
    const atUs = this.nowUs;
    const segment = segmentAt(timeline, atUs);
    return { epoch: timeline.epoch, atUs, segment, position: positionIn(segment, atUs) };
  }
}
