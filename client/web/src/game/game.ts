import { signal } from "@preact/signals";
import { Fingers } from "../judge/fingers";
import { PRESETS } from "../judge/rules";
import type { Playback } from "../room/playback";
import { settings } from "../settings";
import { GameClock } from "../time/game_clock";
import { positionIn, type Segment, segmentAt } from "../time/timeline";
import { ChartFeed } from "./chart_feed";
import type { LoadedChart } from "./chart_loader";
import type { SongPoint } from "./continuity";
import { listenForInput } from "./input";
import { type Mode, Performer } from "./performer";
import { Readout } from "./readout";
import { Recorder } from "./recorder";
import { Screen } from "./screen";
import { Soundtrack } from "./soundtrack";

const SOUND_INTERVAL_MS = 25;

/** A chart being played along a timeline: the loop that joins clock, judge, picture and sound. */
export class Game {
  readonly mode = signal<Mode>("idle");
  readonly muted = signal(false);
  /** The chart on screen. */
  readonly chart = signal<LoadedChart | undefined>(undefined);
  readonly cannotStretch = signal(false);
  readonly cannotDraw = signal(false);
  readonly readout = new Readout();
  readonly feed: ChartFeed;

  private readonly clock = new GameClock();
  private readonly fingers = new Fingers();
  private readonly recorder = new Recorder();
  private readonly soundtrack: Soundtrack;
  private readonly stopped = new AbortController();
  /** Revisions of the chart on screen. Its music plays on while they load. */
  private readonly revisions = new Set<string | null>();
  private performer: Performer | undefined;

  constructor(readonly playback: Playback) {
    this.feed = new ChartFeed(playback);
    this.soundtrack = new Soundtrack(playback, () => (this.cannotStretch.value = true));
  }

  /** Runs on `canvas`, which is fitted into `stage`, until stop(). */
  start(stage: HTMLElement, canvas: HTMLCanvasElement, takesInput: boolean): void {
    const { signal: stop } = this.stopped;
    const screen = Screen.open(stage, canvas);
    this.cannotDraw.value = !screen;
    const onFrame = (localMs: number): void => {
      if (stop.aborted) return;
      requestAnimationFrame(onFrame);
      this.frame(localMs, screen);
    };
    requestAnimationFrame(onFrame);
    // Not in the frame loop, which stops in a hidden tab and may crawl on a slow phone.
    const soundTimer = setInterval(() => this.updateSound(), SOUND_INTERVAL_MS);
    stop.addEventListener("abort", () => {
      clearInterval(soundTimer);
      screen?.dispose();
    });
    if (takesInput) this.listen(stage);
  }

  stop(): void {
    this.stopped.abort();
    this.feed.dispose();
    this.soundtrack.dispose();
    this.recorder.flush();
  }

  private frame(localMs: number, screen: Screen | undefined): void {
    const atUs = this.playback.clockUs(localMs);
    if (atUs === undefined) return;
    const frame = this.clock.advance(this.playback.timeline.peek(), localMs * 1000, atUs);
    const { segment } = frame;
    const next = this.feed.chart.peek();
    if (next?.entry.id === (segment.chart ?? undefined) && next !== this.chart.peek()) {
      this.chart.value = next;
      this.revisions.clear();
    }
    const chart = this.chart.peek();
    const performer = chart && this.performerOf(chart);
    performer?.advance(frame, atUs, segment.chart === chart?.entry.id);
    if (chart && performer) screen?.show(chart, performer, frame);
    this.readout.update(frame, performer?.pass.judge.tally);
  }

  private performerOf(chart: LoadedChart): Performer {
    const { scene } = chart.artwork;
    const mode = this.mode.peek();
    const windows = PRESETS[settings.preset.peek()];
    const known = this.performer;
    const isCurrent =
      known?.scene === scene && known.rules.mode === mode && known.rules.windows === windows;
    const performer = isCurrent
      ? known
      : new Performer(scene, { mode, windows }, this.fingers, {
          onNewPass: () => this.recorder.begin(chart.entry.id),
          onTouch: () => this.recorder.confirmPlayer(),
          onTouchHit: (note) => this.soundtrack.playHit(chart, note),
          onVerdict: (verdict) => this.recorder.add(verdict),
        });
    performer.inputOffset = settings.inputOffsetMs.peek() / 1000;
    return (this.performer = performer);
  }

  private updateSound(): void {
    const chart = this.chart.peek();
    const mode = this.mode.peek();
    if (!chart || mode === "idle" || this.muted.peek()) return this.soundtrack.update(undefined);
    const plays = (segment: Segment): boolean => {
      if (segment.action === "reload") this.revisions.add(segment.chart);
      return segment.chart === chart.entry.id || this.revisions.has(segment.chart);
    };
    this.soundtrack.update({ chart, plays, autoplay: mode === "auto" });
  }

  private songPointAt(localMs: number): SongPoint {
    const atUs = this.playback.clockUs(localMs) ?? 0;
    const segment = segmentAt(this.playback.timeline.peek(), atUs);
    return { atUs, segment, position: positionIn(segment, atUs) };
  }

  private listen(stage: HTMLElement): void {
    listenForInput(
      stage,
      {
        onPress: (id, point, ms) =>
          this.performer?.press(id, point, this.songPointAt(ms), ms / 1000),
        onMove: (id, point, ms) => this.performer?.move(id, point, this.songPointAt(ms), ms / 1000),
        onLift: (id, ms) => this.performer?.lift(id, this.songPointAt(ms)),
        onBlur: () => this.fingers.liftAll(),
      },
      this.stopped.signal,
    );
  }
}
