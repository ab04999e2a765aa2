import { signal } from "@preact/signals";
import { chartPath } from "../api/charts";
import { randomId } from "../api/http";
import { postReliably } from "../api/outbox";
import { sender } from "../device";
import type { Fingers } from "../judge/fingers";
import type { Member } from "../room/messages";
import { settings } from "../settings";
import type { StoredValue } from "../storage";
import type { Note } from "../table/table";
import { musicEnd, OPENING_SEGMENT } from "../time/timeline";
import type { Frame } from "../time/game_clock";
import type { LoadedChart } from "./chart_loader";
import { type Mode, Performer, type Rules } from "./performer";
import { type Ranking, rankingWith } from "./ranking";
import { Recorder, ReplaySender } from "./recorder";
import type { Result } from "./result";
import type { Run } from "./run";
import { loadGame, type PackedGame, saveGame } from "./saved_game";

const SEND_INTERVAL_MS = 1500;

function isSame(a: Rules, b: Rules): boolean {
  return (Object.keys(a) as (keyof Rules)[]).every((key) => a[key] === b[key]);
}

/** Keeps a game's run through changes of chart and settings, stores it, and reports its grades. */
export class Scorekeeper {
  readonly result = signal<Result | undefined>(undefined);
  readonly ranking = signal<Ranking>({ run: "", players: [] });
  /** How often the system has taken the player's touches since the song was last resumed. */
  readonly gestures = signal(0);
  /** How many played notes the last new revision changed, so that they no longer count. */
  gradesLost = 0;
  performer: Performer | undefined;

  private readonly recorder = new Recorder((chart, results) =>
    postReliably(`${chartPath(chart)}/results`, {
      ...results,
      ...sender(),
      calibrated: settings.hasCalibrated.peek(),
    }),
  );
  private readonly replays = new ReplaySender((chart, replay) =>
    postReliably(`${chartPath(chart)}/replays`, { ...replay, ...sender() }),
  );
  private chart: LoadedChart | undefined;
  private segment = OPENING_SEGMENT;
  private wasRunning = false;
  private nextSendMs = 0;
  private savedAt = 0;
  /** A hidden tab draws no frame, and so never overwrites what the tab in view has saved. */
  private hasNewFrame = false;

  /** With no `slot`, the run ends with the page. */
  constructor(
    private readonly fingers: Fingers,
    private readonly slot: StoredValue<PackedGame> | undefined,
    private readonly onTouchHit: (note: Note) => void,
  ) {}

  /** Call it before each frame. */
  performerOf(chart: LoadedChart, mode: Mode): Performer {
    const { scene } = chart.artwork;
    const rules = {
      mode,
      preset: settings.preset.peek(),
      mirrored: settings.mirror.peek(),
      revision: chart.entry.revision,
    };
    let { performer } = this;
    if (!performer || this.chart?.entry.series !== chart.entry.series) {
      performer = this.begin(chart, rules);
    } else if (performer.scene !== scene || !isSame(performer.rules, rules)) {
      const judgedBefore = performer.pass.judge.tally.judged;
      performer.change(scene, rules);
      this.gradesLost = mode === "auto" ? 0 : judgedBefore - performer.pass.judge.tally.judged;
    }
    this.chart = chart;
    performer.inputOffset = settings.inputOffsetMs.peek() / 1000;
    performer.recordsTouches = settings.recordsTouches.peek();
    return performer;
  }

  /** Grades wait while the timeline is not live, since the room may have paused before them. */
  afterFrame({ segment, position }: Frame, localMs: number, isLive: boolean): void {
    const isRunning = !segment.paused && position < musicEnd(segment);
    const hasStopped = this.wasRunning && !isRunning;
    if (isRunning && !this.wasRunning) this.gestures.value = 0;
    this.segment = segment;
    this.wasRunning = isRunning;
    this.hasNewFrame = true;
    this.result.value = this.performer?.result;
    if (isLive && (hasStopped || localMs >= this.nextSendMs)) {
      this.nextSendMs = localMs + SEND_INTERVAL_MS;
      this.report(this.performer?.run);
    }
    // Never while the song runs: storage blocks the page.
    if (hasStopped) this.save();
  }

  dismissResult(): void {
    if (this.performer) this.performer.result = undefined;
    this.result.value = undefined;
  }

  /** Takes the room's scores. A result that is on screen keeps the ranking of its own run. */
  rank(members: readonly Member[]): void {
    const run = this.performer?.runId;
    const known = this.ranking.peek();
    if (known.run === run) this.ranking.value = rankingWith(known, members);
    else if (run && !this.result.peek()) {
      this.ranking.value = rankingWith({ run, players: [] }, members);
    }
  }

  /** Sends all that has been played, up to the present. */
  send(): void {
    this.performer?.flushReplay();
    this.report(this.performer?.run);
  }

  save(): void {
    const { slot, chart, performer } = this;
    if (!slot || !chart || !performer || !this.hasNewFrame) return;
    performer.flushReplay();
    const { run, result } = performer;
    const { series } = chart.entry;
    // Only looking at a chart does not displace the run on another.
    if (run.position === 0 && slot.read()?.series !== series) return;
    const { rate, loop } = this.segment;
    const savedAt = Date.now();
    saveGame(slot, { savedAt, series, rate, loop, run, result, ranking: this.ranking.peek() });
    this.savedAt = savedAt;
    this.hasNewFrame = false;
  }

  /** Goes on with the stored run, if another page has saved it since this one did. */
  takeSaved(): void {
    const { slot, chart, performer } = this;
    const saved = slot && chart && loadGame(slot, chart.entry.series, Date.now());
    if (!saved || saved.savedAt <= this.savedAt) return;
    this.savedAt = saved.savedAt;
    performer?.restore(saved.run, saved.result);
    this.ranking.value = saved.ranking;
  }

  private report(run: Run | undefined): void {
    if (!this.chart || !run) return;
    this.recorder.send(this.chart.entry.id, run);
    if (settings.recordsTouches.peek()) this.replays.send(this.chart.entry.id, run);
    // Turning it off also withdraws what has not been sent.
    else run.replay.length = 0;
  }

  private begin(chart: LoadedChart, rules: Rules): Performer {
    this.send();
    const performer = new Performer(chart.artwork.scene, rules, this.fingers, {
      newRunId: randomId,
      newPieceId: randomId,
      onRunLeft: (run) => this.report(run),
      onTouchHit: this.onTouchHit,
      onGesture: () => this.gestures.value++,
    });
    this.performer = performer;
    this.chart = chart;
    this.takeSaved();
    return performer;
  }
}
