import { batch, signal } from "@preact/signals";
import { Fingers } from "../judge/fingers";
import type { Omission } from "../render/omission";
import type { Playback } from "../room/playback";
import type { StoredValue } from "../storage";
import { GameClock } from "../time/game_clock";
import { positionIn, segmentAt } from "../time/timeline";
import { cuesAt } from "../video/cues";
import { isChartDue } from "./chart_due";
import { ChartFeed } from "./chart_feed";
import type { LoadedChart } from "./chart_loader";
import type { SongPoint } from "./continuity";
import { listenForInput } from "./input";
import type { Mode } from "./performer";
import { Readout } from "./readout";
import type { PackedGame } from "./saved_game";
import { Scorekeeper } from "./scorekeeper";
import { Screen } from "./screen";
import { SOUND_INTERVAL_MS, Soundtrack } from "./soundtrack";

/** A chart being played along a timeline: the loop that joins clock, judge, picture and sound. */
export class Game {
  readonly mode = signal<Mode>("idle");
  readonly muted = signal(false);
  /** False while one speaker plays the music for the room. The hit sounds stay. */
  readonly playsMusic = signal(true);
  /** The chart on screen. */
  readonly chart = signal<LoadedChart | undefined>(undefined);
  readonly cannotStretch = signal(false);
  readonly cannotDraw = signal(false);
  /** The effects and videos that the picture goes without. */
  readonly omissions = signal<Omission[]>([]);
  readonly readout = new Readout();
  readonly feed: ChartFeed;
  readonly scores: Scorekeeper;
  /** Where a loop on this chart is to begin, between the loop button's two presses. */
  readonly loopStart = signal<number | undefined>(undefined);

  private readonly clock = new GameClock();
  private readonly fingers = new Fingers();
  private readonly soundtrack: Soundtrack;
  private readonly stopped = new AbortController();

  /** The run is kept in `slot`, if one is given, for the next page that plays this chart. */
  constructor(
    readonly playback: Playback,
    slot?: StoredValue<PackedGame>,
  ) {
    this.scores = new Scorekeeper(this.fingers, slot, (note) => {
      const chart = this.chart.peek();
      if (chart) this.soundtrack.playHit(chart, note);
    });
    this.feed = new ChartFeed(playback);
    this.soundtrack = new Soundtrack(playback, () => (this.cannotStretch.value = true));
  }

  /** Runs on `canvas`, which is fitted into `stage`, until stop(). */
  start(stage: HTMLElement, canvas: HTMLCanvasElement, takesInput: boolean): void {
    const { signal: stop } = this.stopped;
    const screen = Screen.open(stage, canvas, this.omissions);
    this.cannotDraw.value = !screen;
    const onFrame = (localMs: number): void => {
      if (stop.aborted) return;
      requestAnimationFrame(onFrame);
      // The page sees a new chart, its score and its result at once.
      batch(() => this.frame(localMs, screen));
    };
    requestAnimationFrame(onFrame);
    // Not in the frame loop, which stops in a hidden tab and may crawl on a slow phone.
    const soundTimer = setInterval(() => this.updateSound(), SOUND_INTERVAL_MS);
    stop.addEventListener("abort", () => {
      clearInterval(soundTimer);
      screen?.dispose();
    });
    const onLeaving = (): void => {
      if (this.playback.isLive(performance.now())) this.scores.send();
      this.scores.save();
    };
    window.addEventListener("pagehide", onLeaving, { signal: stop });
    document.addEventListener("visibilitychange", () => document.hidden && onLeaving(), {
      signal: stop,
    });
    if (takesInput) this.listen(stage);
  }

  stop(): void {
    this.stopped.abort();
    this.feed.dispose();
    this.soundtrack.dispose();
    this.scores.send();
    this.scores.save();
  }

  private frame(localMs: number, screen: Screen | undefined): void {
    const atUs = this.playback.clockUs(localMs);
    if (atUs === undefined) return;
    const frame = this.clock.advance(this.playback.timeline.peek(), localMs * 1000, atUs);
    const { segment } = frame;
    const next = this.feed.chart.peek();
    if (isChartDue(this.playback.timeline.peek(), segment, next?.entry.id ?? null)) this.take(next);
    const chart = this.chart.peek();
    const performer = chart && this.scores.performerOf(chart, this.mode.peek());
    performer?.advance(frame, atUs, segment.chart === chart?.entry.id);
    const cues = cuesAt(this.playback.timeline.peek(), atUs);
    if (chart && performer) screen?.show(chart, performer, frame, cues);
    this.readout.update(frame, atUs, performer?.pass.judge.tally);
    this.scores.afterFrame(frame, localMs, this.playback.isLive(localMs));
  }

  private take(chart: LoadedChart | undefined): void {
    const shown = this.chart.peek();
    if (chart === shown) return;
    if (chart?.entry.series !== shown?.entry.series) this.loopStart.value = undefined;
    this.chart.value = chart;
  }

  private updateSound(): void {
    const chart = this.chart.peek();
    const mode = this.mode.peek();
    if (!chart || mode === "idle" || this.muted.peek()) return this.soundtrack.update(undefined);
    this.soundtrack.update({ chart, withMusic: this.playsMusic.peek(), autoplay: mode === "auto" });
  }

  private songPointAt(localMs: number): SongPoint {
    const atUs = this.playback.clockUs(localMs) ?? 0;
    const timeline = this.playback.timeline.peek();
    const segment = segmentAt(timeline, atUs);
    return { epoch: timeline.epoch, atUs, segment, position: positionIn(segment, atUs) };
  }

  private listen(stage: HTMLElement): void {
    listenForInput(
      stage,
      {
        onPress: (id, point, ms) =>
          this.scores.performer?.press(id, point, this.songPointAt(ms), ms / 1000),
        onMove: (id, point, ms) =>
          this.scores.performer?.move(id, point, this.songPointAt(ms), ms / 1000),
        onLift: (id, ms) => this.scores.performer?.lift(id, this.songPointAt(ms)),
        onCancel: (id, ms) => this.scores.performer?.cancel(id, this.songPointAt(ms)),
        onBlur: () => this.fingers.liftAll(),
      },
      this.stopped.signal,
    );
  }
}
