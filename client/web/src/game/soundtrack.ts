import { hitSound, playSound } from "../audio/hit_sounds";
import { MusicPlayer } from "../audio/music_player";
import { runningSpeaker, type Speaker } from "../audio/output";
import {
  audioTimeAt,
  type ClockAnchor,
  positionInRun,
  runsBetween,
  timelineUsAt,
} from "../audio/runs";
import { Stretcher } from "../audio/stretch/stretcher";
import type { Playback } from "../room/playback";
import { settings } from "../settings";
import { lastAtMost } from "../table/curves";
import type { Note } from "../table/table";
import type { Segment, Timeline } from "../time/timeline";
import type { LoadedChart } from "./chart_loader";

/** How often update() is to be called. */
export const SOUND_INTERVAL_MS = 25;
/** Less than a room's lead, so that no hit is scheduled past a pause that is not yet known. */
const HITS_AHEAD_US = 120_000;
/** More copies of one sound at one time only make it louder. */
const SAME_HIT_SECONDS = 0.01;
/** Hits that seem scheduled this far ahead were timed by the clock of a server that has restarted. */
const CLOCK_RESTART_US = 1e6;
/** Keeps a note at the very start of a span inside it, however its time was rounded. */
const ROUNDING_MARGIN_SECONDS = 1e-9;

interface MusicOutput {
  speaker: Speaker;
  music: AudioBuffer;
  stretcher: Stretcher;
  player: MusicPlayer;
}

export interface SoundCue {
  chart: LoadedChart;
  /** False where another device plays the music. */
  withMusic: boolean;
  autoplay: boolean;
}

/** All that a game sounds like: its music, and its hits. */
export class Soundtrack {
  private output: MusicOutput | undefined;
  private hitsUntilUs = -Infinity;
  private noteTimes: { chart: LoadedChart; positions: number[] } | undefined;
  /** A chart and the revisions that have followed it. Its music plays on while they load. */
  private revisions: { chart: LoadedChart; ids: Set<string | null> } | undefined;
  private readonly lastPlayed = new WeakMap<AudioBuffer, number>();

  constructor(
    private readonly playback: Playback,
    private readonly onCannotStretch: () => void,
  ) {}

  /** With no cue, it falls silent. */
  update(cue: SoundCue | undefined): void {
    const localMs = performance.now();
    const speaker = runningSpeaker(localMs);
    const atUs = this.playback.clockUs(localMs);
    if (!cue || !speaker || atUs === undefined) return this.dispose();
    const timeline = this.playback.timeline.peek();
    const anchor = {
      atUs,
      audioTime: speaker.heardAt(localMs) - settings.audioOffsetMs.peek() / 1000,
    };
    const keepPitch = settings.keepPitch.peek();
    const output = this.outputOf(speaker, cue.withMusic ? cue.chart.music.sound.peek() : undefined);
    if (keepPitch) output?.stretcher.warmUp();
    const plays = (segment: Segment): boolean => this.isAbout(cue.chart, segment);
    output?.player.update({ timeline, anchor, keepPitch, plays });
    if (cue.autoplay) this.scheduleHits(speaker, cue.chart, timeline, anchor);
  }

  /** `at` is on the audio clock. Without it, the hit sounds now. */
  playHit(chart: LoadedChart, note: Note, at?: number): void {
    const speaker = runningSpeaker(performance.now());
    if (!speaker) return;
    const sound = chart.hitsounds.get(note.style.hitsound ?? "") ?? hitSound(note.kind);
    const time = at ?? speaker.context.currentTime;
    if (Math.abs(time - (this.lastPlayed.get(sound) ?? -Infinity)) < SAME_HIT_SECONDS) return;
    this.lastPlayed.set(sound, time);
    playSound(speaker.effects, sound, time);
  }

  dispose(): void {
    this.output?.player.dispose();
    this.output?.stretcher.dispose();
    this.output = undefined;
  }

  private isAbout(chart: LoadedChart, segment: Segment): boolean {
    if (this.revisions?.chart !== chart) this.revisions = { chart, ids: new Set([chart.entry.id]) };
    if (segment.action === "reload") this.revisions.ids.add(segment.chart);
    return this.revisions.ids.has(segment.chart);
  }

  private outputOf(speaker: Speaker, music: AudioBuffer | undefined): MusicOutput | undefined {
    if (this.output?.speaker !== speaker || this.output.music !== music) this.dispose();
    if (music && !this.output) {
      const stretcher = new Stretcher(music, this.onCannotStretch);
      const player = new MusicPlayer(speaker.context, speaker.music, music, stretcher);
      this.output = { speaker, music, stretcher, player };
    }
    return this.output;
  }

  private scheduleHits(
    speaker: Speaker,
    chart: LoadedChart,
    timeline: Timeline,
    anchor: ClockAnchor,
  ): void {
    const { realNotes, offsetSeconds } = chart.table;
    if (this.noteTimes?.chart !== chart) {
      this.noteTimes = { chart, positions: realNotes.map((note) => note.time + offsetSeconds) };
    }
    const { positions } = this.noteTimes;
    const nowUs = timelineUsAt(anchor, speaker.context.currentTime);
    const toUs = nowUs + HITS_AHEAD_US;
    const hasClockRestarted = this.hitsUntilUs > toUs + CLOCK_RESTART_US;
    const fromUs = hasClockRestarted ? nowUs : Math.max(this.hitsUntilUs, nowUs);
    this.hitsUntilUs = Math.max(toUs, fromUs);
    for (const run of runsBetween(timeline, fromUs, toUs)) {
      if (run.segment.chart !== chart.entry.id) continue;
      const lastBefore = (us: number): number =>
        lastAtMost(positions, positionInRun(run, us) - ROUNDING_MARGIN_SECONDS);
      const last = lastBefore(Math.min(toUs, run.endUs));
      for (let i = lastBefore(Math.max(fromUs, run.startUs)) + 1; i <= last; i++) {
        const dueUs = run.startUs + ((positions[i] - run.position) / run.segment.rate) * 1e6;
        this.playHit(chart, realNotes[i], audioTimeAt(anchor, dueUs));
      }
    }
  }
}
