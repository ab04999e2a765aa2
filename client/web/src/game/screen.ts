import type { Signal } from "@preact/signals";
import type { Omission } from "../render/omission";
import { Renderer } from "../render/renderer";
import type { View } from "../render/view";
import { playAreaIn } from "../scene/play_area";
import { settings, showsEffects } from "../settings";
import { Resolution } from "../shaders/resolution";
import { text } from "../text/text";
import type { Frame } from "../time/game_clock";
import type { Cues } from "../video/cues";
import { VideoSet } from "../video/video_set";
import type { LoadedChart } from "./chart_loader";
import type { Performer } from "./performer";

const isSame = (a: unknown[], b: unknown[]): boolean => a.every((value, i) => value === b[i]);

/** Fits the play area into the stage, and draws on it only when something has changed. */
export class Screen {
  private space = { width: 0, height: 0 };
  private shown: unknown[] = [];
  private reported: unknown[] = [];
  private readonly videos = new VideoSet();
  private readonly resolution = new Resolution();
  private readonly resizes = new ResizeObserver(([{ contentRect }]) => (this.space = contentRect));

  /** Nothing where the browser has no WebGL. It keeps `omissions` up to date. */
  static open(
    stage: HTMLElement,
    canvas: HTMLCanvasElement,
    omissions: Signal<Omission[]>,
  ): Screen | undefined {
    const renderer = Renderer.create(canvas);
    return renderer && new Screen(stage, canvas, renderer, omissions);
  }

  private constructor(
    private readonly stage: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
    private readonly renderer: Renderer,
    private readonly omissions: Signal<Omission[]>,
  ) {
    this.resizes.observe(stage);
    canvas.addEventListener("webglcontextrestored", () => (this.shown = []));
  }

  show(chart: LoadedChart, performer: Performer, frame: Frame, cues: Cues): void {
    const hasExtras = showsEffects.peek();
    const isInSight = this.space.width > 0;
    const videos = this.videos.follow(hasExtras && isInSight ? chart : undefined, cues);
    const isRunning = cues.now.rate > 0;
    this.resolution.noteFrame(performance.now(), isRunning && this.renderer.drewEffects);
    // A still picture is drawn once, so it can be sharp.
    const resolution = isRunning ? this.resolution.shareOf(this.canvas.width) : 1;
    this.draw(chart, performer, frame, hasExtras ? { videos, resolution } : undefined);
    this.report(hasExtras ? chart.table.extra.unusable : undefined);
  }

  dispose(): void {
    this.resizes.disconnect();
    this.videos.dispose();
    this.renderer.dispose();
  }

  private report(unusable: string[] | undefined): void {
    const state = [unusable, this.renderer.omissions, this.videos.omissions];
    if (isSame(state, this.reported)) return;
    this.reported = state;
    const absent = (unusable ?? []).map((name): Omission => ({ reason: "absent", name }));
    this.omissions.value = [...absent, ...this.renderer.omissions, ...this.videos.omissions];
  }

  private draw(
    { artwork, entry, table }: LoadedChart,
    { pass, rules }: Performer,
    frame: Frame,
    extras: View["extras"],
  ): void {
    const { position, segment } = frame;
    const { width, height } = playAreaIn(this.space, table);
    const comboLabel = rules.mode === "auto" ? text.peek().hudAutoplay : text.peek().hudCombo;
    const { scene } = artwork;
    scene.setMirrored(settings.mirror.peek());
    scene.noteSize = settings.noteSize.peek();
    const look = [width, height, comboLabel, scene.xSign, scene.noteSize, extras?.resolution];
    const state = [pass, pass.judge.tally.judged, position, this.videos.version, ...look];
    if (width <= 0 || isSame(state, this.shown)) return;
    this.stage.parentElement?.style.setProperty("--play-width", `${width}px`);
    this.stage.parentElement?.style.setProperty("--play-height", `${height}px`);
    this.shown = state;
    const view: View = {
      artwork,
      time: position - table.offsetSeconds,
      judge: pass.judge,
      effects: pass.effects,
      name: entry.name,
      level: `${entry.level}  ·  ${text.peek().revision(entry.revision)}`,
      comboLabel,
      progress: position / (segment.stop_at ?? Infinity),
      extras,
    };
    this.renderer.draw(view, width, height);
  }
}
