import type { Fingers } from "../judge/fingers";
import type { Moment, Verdict } from "../judge/judge";
import { PRESETS } from "../judge/rules";
import { tickAt, timeOfTick, toCanvas, toPlayArea } from "../replay/steps";
import { Tape } from "../replay/tape";
import type { Point, Scene } from "../scene/scene";
import { CANVAS_WIDTH, type Note } from "../table/table";
import { STEPS_PER_SECOND } from "../time/fixed_step_loop";
import type { Frame } from "../time/game_clock";
import { musicEnd, type Segment } from "../time/timeline";
import { isOnward, JUMP_TOLERANCE, passAt, playBeginsAt, type SongPoint } from "./continuity";
import { Pass } from "./pass";
import { type Result, resultOf } from "./result";
import {
  attached,
  type DetachedRun,
  emptyRun,
  isOfPass,
  type Manner,
  rewound,
  type Run,
} from "./run";

/** Real seconds that a player has, after a pause, to get a finger back on a hold. */
const REGRIP_SECONDS = 0.6;
/** At the music's end the position stops, so notes just before it are settled this far ahead. */
const END_OVERRUN_SECONDS = 0.25;
/** Touches that are cancelled this close together were taken by one gesture of the system. */
const SAME_GESTURE_US = 100_000;
/** Misses this soon after such a gesture are not the chart's fault. */
const GESTURE_EXCUSES_US = 2e6;

/** `watch` shows the chart and judges nothing. So does `idle`, which is also silent. */
export type Mode = "play" | "auto" | "watch" | "idle";

export interface PerformerListener {
  newRunId(): string;
  newPieceId(): string;
  /** A run is about to give way to another, or to move to another revision. */
  onRunLeft(run: Run): void;
  onTouchHit(note: Note): void;
  /** The system has cancelled several touches at once. */
  onGesture(): void;
}

/** How the next notes are played. It may change in the middle of a run. */
export interface Rules extends Omit<Manner, "autoplay"> {
  mode: Mode;
}

/**
 * Takes a player's runs on one chart through frames and inputs. A new pass of the timeline begins a
 * new run. Any other step back undoes only what lies after it. It reads no clock.
 */
export class Performer {
  pass: Pass;
  /** Made when the song ends, and kept until it plays again. */
  result: Result | undefined;
  /** Real seconds by which this device's inputs are late. */
  inputOffset = 0;
  /** Whether its runs get a replay. */
  recordsTouches = false;
  private tape: Tape;
  private current: Run;
  /** A device that is cut off may go round a loop that the room never finished. */
  private previous: Run | undefined;
  private last: SongPoint | undefined;
  private cancelledAtUs = -Infinity;
  private gestureAtUs = -Infinity;

  constructor(
    public scene: Scene,
    public rules: Rules,
    private readonly fingers: Fingers,
    private readonly listener: PerformerListener,
  ) {
    this.current = this.newRun("", 0);
    this.pass = this.newPass();
    this.tape = this.newTape();
  }

  get runId(): string {
    return this.current.id;
  }

  /** The run as it stands. */
  get run(): Run {
    const { contacts, skippedUntil } = this.pass.judge;
    return { ...this.current, contacts: [...contacts.values()], skippedUntil };
  }

  /** Brings the run's replay up to the present. Otherwise it grows some seconds at a time. */
  flushReplay(): void {
    this.tape.cut();
  }

  /** Goes on with a run that was saved. The next frame drops it if its pass is over. */
  restore(run: DetachedRun, result: Result | undefined): void {
    this.take(attached(run, this.scene.table, this.rules.revision));
    this.result = result;
    this.last = undefined;
  }

  /** Goes on under other rules, or on another revision. The score stays. */
  change(scene: Scene, rules: Rules): void {
    this.flushReplay();
    const { run } = this;
    const isSameScene = scene === this.scene;
    if (!isSameScene) this.listener.onRunLeft(run);
    this.scene = scene;
    this.rules = rules;
    this.previous = undefined;
    if (isSameScene) return this.take(run);
    if (rules.mode !== "auto" || run.verdicts.some(({ manner }) => !manner.autoplay)) {
      return this.take(attached(run, scene.table, rules.revision));
    }
    // Autoplay has nothing to keep, and catches up on the new notes by itself.
    this.take({ ...this.newRun(run.epoch, run.pass), isFinished: run.isFinished });
  }

  /** `judges` is false while this is not the chart that the timeline is about. */
  advance(frame: Frame, atUs: number, judges: boolean): void {
    const { epoch, segment, position } = frame;
    const now = { epoch, atUs, position, segment };
    const begins = playBeginsAt(now);
    const hasEnded = position >= musicEnd(segment);
    // A room takes a waiting revision at the very end, and the last notes must still count.
    const { mode } = this.rules;
    const isIdle = mode === "idle" || mode === "watch" || (!judges && !hasEnded);
    const isContinuous = this.followsOn(now);
    this.findRun(now);
    this.last = now;

    const isRunning = !segment.paused && segment.rate > 0;
    const moved = begins - this.current.position;
    if (moved > JUMP_TOLERANCE && (isIdle || !isContinuous)) {
      this.tape.skipTo(this.exactMomentAt(begins, segment));
    }
    this.current.position = begins;
    if (!isRunning || position < begins || !isContinuous) {
      this.pass.judge.freeUntil =
        begins - this.scene.table.offsetSeconds + REGRIP_SECONDS * segment.rate;
    }
    const isPlayed = hasEnded ? isContinuous && moved > 0 : isRunning;
    // A pause falls between two frames, and autoplay must still get to where it is.
    if (!isIdle && (isPlayed || mode === "auto")) this.judgeFrame(frame, isContinuous && isRunning);
    if (isIdle || !isRunning || hasEnded) this.flushReplay();

    if (hasEnded) return this.finish();
    if (isRunning && begins < musicEnd(segment)) {
      this.current.isFinished = false;
      this.result = undefined;
    }
  }

  /** Each input takes `when` from the event's own time, and `seconds` on the real clock. */
  press(id: string, at: Point | undefined, when: SongPoint, seconds: number): void {
    const point = at && this.snapped(at);
    this.input(when, (moment) => {
      this.fingers.press(id, point, seconds);
      if (!moment) return;
      this.current.isTouched = true;
      this.tape.press(id, point, moment);
    });
  }

  move(id: string, to: Point, when: SongPoint, seconds: number): void {
    const point = this.snapped(to);
    this.input(when, (moment) => {
      const swipes = this.fingers.move(id, point, seconds, CANVAS_WIDTH * this.scene.scaleX);
      if (moment && swipes) this.tape.swipe(id, point, moment);
    });
  }

  lift(id: string, when: SongPoint): void {
    this.input(when, () => this.fingers.lift(id));
  }

  /** A lift that the player did not make. */
  cancel(id: string, when: SongPoint): void {
    this.input(when, (moment) => {
      this.fingers.lift(id);
      if (moment && Math.abs(when.atUs - this.cancelledAtUs) <= SAME_GESTURE_US) {
        this.gestureAtUs = when.atUs;
        this.listener.onGesture();
      }
      this.cancelledAtUs = when.atUs;
    });
  }

  /** Whether the run has been played right up to the last frame, and `now` goes on from that. */
  private followsOn(now: SongPoint): boolean {
    const { last, current } = this;
    return last !== undefined && current.position === playBeginsAt(last) && isOnward(last, now);
  }

  /** Makes the current run the one of the timeline's pass, with nothing in it after `now`. */
  private findRun(now: SongPoint): void {
    const begins = playBeginsAt(now);
    const { previous } = this;
    if (!isOfPass(this.current, now)) {
      // A saved result of a pass that is over is old news.
      if (!this.last) this.result = undefined;
      const isBack = previous?.epoch === now.epoch && isOfPass(previous, now);
      this.leaveFor(isBack ? previous : this.newRun(now.epoch, passAt(now)));
    }
    this.current.epoch = now.epoch;
    this.current.pass = passAt(now);
    const isStillOver = this.current.isFinished && now.position >= musicEnd(now.segment);
    if (isStillOver || begins >= this.current.position - JUMP_TOLERANCE) return;
    if (this.current.isFinished) this.result = undefined;
    this.flushReplay();
    const run = rewound(this.run, this.momentAt(begins, now.segment).time, this.scene.table);
    // The server keeps one grade for each note of a run, so a run that starts over is another.
    if (run.verdicts.length === 0) run.id = this.listener.newRunId();
    this.take(run);
  }

  private newRun(epoch: string, pass: number): Run {
    return emptyRun({ id: this.listener.newRunId(), epoch, pass, revision: this.rules.revision });
  }

  private leaveFor(run: Run): void {
    this.flushReplay();
    this.previous = this.run;
    this.listener.onRunLeft(this.previous);
    this.take(run);
  }

  private take(run: Run): void {
    this.current = run;
    this.pass = this.newPass();
    this.tape = this.newTape();
  }

  private judgeFrame({ step, stepsDue, position, segment }: Frame, runsSteps: boolean): void {
    for (let due = runsSteps ? stepsDue : 0; due > 0; due--) {
      this.tape.advance(this.momentAt((step - due + 1) / STEPS_PER_SECOND, segment));
    }
    const overrun = (END_OVERRUN_SECONDS + Math.abs(this.inputOffset)) * segment.rate;
    const hasEnded = position >= musicEnd(segment);
    const moment = this.momentAt(hasEnded ? position + overrun : position, segment);
    this.tape.advance(moment);
    this.pass.updateEffects(moment.time);
  }

  private finish(): void {
    const { current } = this;
    // One who comes in after the song has ended has no result.
    if (current.isFinished || current.verdicts.length === 0) return;
    current.isFinished = true;
    this.result = resultOf(this.pass.judge.tally, current.verdicts);
  }

  /** Runs `change`, and gives it a moment only if the input is to be judged. */
  private input(when: SongPoint, change: (moment: Moment | undefined) => void): void {
    const { last } = this;
    const { paused, rate } = when.segment;
    // An event may be from before the last frame, but not from the other side of a jump.
    const isContinuous =
      last && (when.atUs < last.atUs ? isOnward(when, last) : isOnward(last, when));
    const isRunning = !paused && rate > 0 && !this.current.isFinished;
    if (this.rules.mode !== "play" || !isRunning || !isContinuous) return change(undefined);
    const moment = this.momentAt(when.position, when.segment);
    this.tape.advance(moment);
    change(moment);
    this.tape.advance(moment);
  }

  private exactMomentAt(position: number, segment: Segment): Moment {
    const { offsetSeconds } = this.scene.table;
    // A moment's rate is above 0, also in a room that stands still at rate 0.
    const rate = segment.rate || 1;
    return { time: position - offsetSeconds, rate, endsAt: musicEnd(segment) - offsetSeconds };
  }

  /** A player is judged by the times and points that a replay can hold, recorded or not. */
  private momentAt(position: number, segment: Segment): Moment {
    const moment = this.exactMomentAt(position, segment);
    if (this.rules.mode === "auto") return moment;
    const { time, rate } = moment;
    return { ...moment, time: timeOfTick(tickAt(time - this.inputOffset * rate, rate), rate) };
  }

  private snapped(point: Point): Point {
    return toPlayArea(toCanvas(point, this.scene), this.scene);
  }

  private newTape(): Tape {
    return new Tape(this.pass.judge, this.scene, this.fingers, this.rules.preset, {
      isRecording: () => this.recordsTouches && this.rules.mode === "play",
      newPieceId: () => this.listener.newPieceId(),
      onPiece: (piece) => this.current.replay.push({ piece }),
    });
  }

  private newPass(): Pass {
    const { mode, ...rules } = this.rules;
    const manner = { ...rules, autoplay: mode === "auto" };
    const onVerdict = (verdict: Verdict): void => {
      const sinceGestureUs = Math.abs((this.last?.atUs ?? 0) - this.gestureAtUs);
      const isExcused = verdict.grade === "miss" && sinceGestureUs <= GESTURE_EXCUSES_US;
      this.current.verdicts.push({ ...verdict, manner, isUnsent: !manner.autoplay && !isExcused });
    };
    const listener = { onVerdict, onTouchHit: (note: Note) => this.listener.onTouchHit(note) };
    const fingers = manner.autoplay ? undefined : this.fingers;
    return new Pass(this.scene, PRESETS[rules.preset], fingers, listener, this.current);
  }
}
