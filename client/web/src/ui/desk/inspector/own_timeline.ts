import { Game } from "../../../game/game";
import { SoloPlayback } from "../../../room/solo_playback";
import { musicEnd, positionIn, type Segment } from "../../../time/timeline";
import { commandsToLoop } from "../visits";

/** A still picture stands this much before its moment, or autoplay would have taken the note. */
const BEFORE_HIT_SECONDS = 9e-7;

/** A game that only this desk sees, and the ways to steer it. */
export class OwnTimeline {
  private readonly playback = new SoloPlayback({});
  readonly game = new Game(this.playback);

  constructor() {
    this.game.mode.value = "auto";
    this.game.muted.value = true;
  }

  /** Where the latest command takes it, which the picture shows a moment later. */
  get position(): number {
    const position = positionIn(this.latest, this.playback.clockUs(performance.now()));
    return this.latest.paused && position > 0 ? position + BEFORE_HIT_SECONDS : position;
  }

  /** Loops a passage, or stands still at `position` if it has no end. */
  show(chart: string, musicSeconds: number | null, position: number, end?: number): void {
    const { playback } = this;
    if (this.latest.chart !== chart) playback.reload(chart, musicSeconds);
    playback.control({ action: "loop", start: null, end: null });
    if (end === undefined) return this.standAt(position);
    for (const command of commandsToLoop({ start: position, end }, musicSeconds)) {
      playback.control(command);
    }
  }

  standAt(position: number): void {
    this.playback.control({ action: "pause" });
    this.playback.control({ action: "seek", position: Math.max(position - BEFORE_HIT_SECONDS, 0) });
  }

  playOrPause(): void {
    const isOver = this.position >= musicEnd(this.latest);
    if (isOver) this.playback.control({ action: "start", run_up: 0 });
    else this.playback.control({ action: this.latest.paused ? "play" : "pause" });
  }

  private get latest(): Segment {
    const { segments } = this.playback.timeline.peek();
    return segments[segments.length - 1];
  }
}
