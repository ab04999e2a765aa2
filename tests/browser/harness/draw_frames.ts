import { ChartLoader } from "../../../client/web/src/game/chart_loader";
import { Performer } from "../../../client/web/src/game/performer";
import { Fingers } from "../../../client/web/src/judge/fingers";
import { Renderer } from "../../../client/web/src/render/renderer";

export interface FramesWanted {
  id: string;
  width: number;
  height: number;
  /** Chart seconds. */
  times: number[];
  resolution: number;
}

/** A chart's frames in base64, with four bytes for each pixel and the bottom row first. */
export async function drawFrames({ id, width, height, times, resolution }: FramesWanted) {
  const ignore = (): void => undefined;
  const { artwork } = await new ChartLoader().load(id, "auto", ignore);
  const canvas = document.createElement("canvas");
  const renderer = Renderer.create(canvas) as Renderer;
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const { judge } = new Performer(
    artwork.scene,
    { mode: "idle", preset: "standard", mirrored: false, revision: 1 },
    new Fingers(),
    { newRunId: () => "", onRunLeft: ignore, onTouchHit: ignore, onGesture: ignore },
  ).pass;
  const labels = { name: "", level: "", comboLabel: "" };
  const extras = { videos: [], resolution };
  const frames = times.map((time) => {
    const view = { artwork, time, judge, effects: [], ...labels, progress: 0, extras };
    renderer.draw(view, width, height);
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
  });
  const { omissions } = renderer;
  const error = gl.getError();
  renderer.dispose();
  return { frames, omissions, error };
}
