import { clamp } from "../math";
import { EffectChain } from "../shaders/effect_chain";
import { CANVAS_HEIGHT, CANVAS_WIDTH } from "../table/table";
import { Batch, centred, UPRIGHT } from "./batch";
import { releaseCanvas } from "./canvas";
import { drawEffects } from "./draw_effects";
import { drawHud } from "./draw_hud";
import { drawLines } from "./draw_lines";
import { drawNotes } from "./draw_notes";
import { VideoTextures } from "./draw_videos";
import { Labels } from "./labels";
import type { Omission } from "./omission";
import { skin } from "./skin";
import type { Artwork, Surface, View } from "./view";

/** More is not seen on a phone, and costs its battery. */
const HIGHEST_PIXEL_RATIO = 2;
const CONTEXT_OPTIONS: WebGLContextAttributes = { alpha: false, antialias: false, depth: false };
/** A lost context that the browser has not given back by then is asked for. */
const RESTORE_AFTER_MS = 1000;

function picturesOf(artwork: Artwork | undefined): Set<ImageData> {
  const frames = [...(artwork?.textures.values() ?? [])].flatMap((texture) => texture.frames);
  return new Set(
    [...frames, artwork?.backdrop ?? skin().plainBackdrop, skin().solid].map((s) => s.picture),
  );
}

/** Draws frames on a canvas that is exactly the play area. */
export class Renderer {
  private surface: Surface;
  private videos: VideoTextures;
  private artwork: Artwork | undefined;
  private readonly effects: EffectChain;
  private readonly contextControl: WEBGL_lose_context | null;
  private isDisposed = false;

  /** Nothing where the browser has no WebGL. */
  static create(canvas: HTMLCanvasElement): Renderer | undefined {
    const gl =
      canvas.getContext("webgl2", CONTEXT_OPTIONS) ?? canvas.getContext("webgl", CONTEXT_OPTIONS);
    return gl ? new Renderer(canvas, gl) : undefined;
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGLRenderingContext,
  ) {
    this.surface = this.newSurface();
    this.videos = new VideoTextures(gl);
    this.effects = new EffectChain(gl);
    this.contextControl = gl.getExtension("WEBGL_lose_context");
    // A phone that is short of memory takes the context away, and so does a shader that hangs.
    canvas.addEventListener("webglcontextlost", (event) => this.onContextLost(event));
    canvas.addEventListener("webglcontextrestored", () => {
      this.surface = this.newSurface();
      this.videos = new VideoTextures(gl);
    });
  }

  /** The effects that are not drawn. It stays the same array until it changes. */
  get omissions(): readonly Omission[] {
    return this.effects.omissions;
  }

  /** Whether the last frame had an effect. */
  get drewEffects(): boolean {
    return this.effects.isActive;
  }

  /** How many sprites the last frame had on screen. */
  get spritesDrawn(): number {
    return this.surface.batch.drawn;
  }

  /** `width` and `height` are the play area's, in CSS px. */
  draw(view: View, width: number, height: number): void {
    if (this.gl.isContextLost()) return;
    const { canvas, surface } = this;
    const ratio = Math.min(devicePixelRatio, HIGHEST_PIXEL_RATIO);
    if (canvas.width !== Math.round(width * ratio)) canvas.width = Math.round(width * ratio);
    if (canvas.height !== Math.round(height * ratio)) canvas.height = Math.round(height * ratio);
    if (view.artwork !== this.artwork) this.swapPictures(view.artwork);
    surface.width = width;
    surface.height = height;
    view.artwork.scene.stretch(width / CANVAS_WIDTH, height / CANVAS_HEIGHT);

    const { batch } = surface;
    const { effects } = this;
    if (effects.prepare(view.extras && view.artwork.scene.table.extra.effects)) batch.resume();
    effects.begin(view.time, view.extras?.resolution ?? 1);
    batch.begin(width, height);
    this.drawBackdrop(view.artwork);
    this.videos.draw(surface, view);
    drawLines(surface, view);
    drawNotes(surface, view);
    // As in Phira, the bursts of hits lie over the effects that are not global.
    if (effects.isActive) {
      batch.flush();
      effects.applyLocal();
      batch.resume();
    }
    drawEffects(surface, view);
    drawHud(surface, view);
    batch.flush();
    if (effects.isActive) {
      effects.applyGlobal();
      batch.resume();
    }
  }

  dispose(): void {
    this.isDisposed = true;
    this.effects.dispose();
    this.contextControl?.loseContext();
    releaseCanvas(this.canvas);
    this.artwork?.fonts.forEach((font) => document.fonts.delete(font));
  }

  private onContextLost(event: Event): void {
    if (this.isDisposed) return;
    // This tells the browser that the context is wanted back.
    event.preventDefault();
    this.effects.onContextLost();
    setTimeout(() => {
      if (!this.isDisposed && this.gl.isContextLost()) this.contextControl?.restoreContext();
    }, RESTORE_AFTER_MS);
  }

  private newSurface(): Surface {
    const batch = new Batch(this.gl);
    return { batch, labels: new Labels(batch), width: 0, height: 0 };
  }

  private swapPictures(artwork: Artwork): void {
    const { batch } = this.surface;
    const wanted = picturesOf(artwork);
    for (const picture of picturesOf(this.artwork)) if (!wanted.has(picture)) batch.forget(picture);
    for (const picture of wanted) batch.textureOf(picture);
    this.artwork?.fonts.forEach((font) => document.fonts.delete(font));
    artwork.fonts.forEach((font) => document.fonts.add(font));
    this.artwork = artwork;
  }

  private drawBackdrop({ backdrop = skin().plainBackdrop, scene }: Artwork): void {
    const { batch, width, height } = this.surface;
    const cover = Math.max(width / backdrop.width, height / backdrop.height);
    const light = Math.round(255 * clamp(1 - scene.table.backgroundDim, 0, 1));
    const box = centred(backdrop.width * cover, backdrop.height * cover);
    const grey = (light << 16) | (light << 8) | light;
    batch.draw(backdrop, UPRIGHT, box, grey, 1);
  }
}
