import { Renderer } from "../render/renderer";
import type { View } from "../render/view";
import { playAreaIn } from "../scene/play_area";
import { settings } from "../settings";
import { text } from "../text/text";
import type { Frame } from "../time/game_clock";
import type { LoadedChart } from "./chart_loader";
import type { Performer } from "./performer";

/** Fits the play area into the stage, and draws on it only when something has changed. */
export class Screen {
  private space = { width: 0, height: 0 };
  private shown: unknown[] = [];
  private readonly resizes = new ResizeObserver(([{ contentRect }]) => (this.space = contentRect));

  /** Nothing where the browser has no WebGL. */
  static open(stage: HTMLElement, canvas: HTMLCanvasElement): Screen | undefined {
    const renderer = Renderer.create(canvas);
    return renderer && new Screen(stage, canvas, renderer);
  }

  private constructor(
    private readonly stage: HTMLElement,
    canvas: HTMLCanvasElement,
    private readonly renderer: Renderer,
  ) {
    this.resizes.observe(stage);
    canvas.addEventListener("webglcontextrestored", () => (this.shown = []));
  }

  show({ artwork, entry, table }: LoadedChart, { pass, rules }: Performer, frame: Frame): void {
    const { position, segment } = frame;
    const { width, height } = playAreaIn(this.space, table);
    const comboLabel = rules.mode === "auto" ? text.peek().hudAutoplay : text.peek().hudCombo;
    const { scene } = artwork;
    scene.setMirrored(settings.mirror.peek());
    scene.noteSize = settings.noteSize.peek();
    const look = [width, height, comboLabel, scene.xSign, scene.noteSize];
    const state = [pass, pass.judge.tally.judged, position, ...look];
    if (width <= 0 || state.every((value, i) => value === this.shown[i])) return;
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
    };
    this.renderer.draw(view, width, height);
  }

  dispose(): void {
    this.resizes.disconnect();
    this.renderer.dispose();
  }
}
