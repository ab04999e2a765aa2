import { createTexture } from "twgl.js";
import { clamp } from "../math";
import type { VideoScale } from "../table/extra";
import type { Clip } from "../video/clip";
import { type Box, centred, type Sprite, UPRIGHT, WHITE } from "./batch";
import { colorOf, STANDING_COLORS } from "./draw_lines";
import type { Surface, View } from "./view";

/** The last frame that a clip gave, which stays on screen while it seeks. */
interface Still {
  texture: WebGLTexture;
  version: number;
  width: number;
  height: number;
}

/** Where a video goes in a play area, and which part of it. */
function fitted(scale: VideoScale, video: Still, area: Surface): { box: Box; uv: Sprite["uv"] } {
  /** How many times wider the video's shape is than the play area's. */
  const wider = video.width / video.height / (area.width / area.height);
  const [across, down] = scale === "fit" ? [1, 1] : [Math.min(wider, 1), Math.min(1 / wider, 1)];
  if (scale === "inside")
    return { box: centred(area.width * across, area.height * down), uv: [0, 0, 1, 1] };
  const [left, top] = [(1 - down) / 2, (1 - across) / 2];
  return { box: centred(area.width, area.height), uv: [left, top, 1 - left, 1 - top] };
}

function dimmed(color: number, dim: number): number {
  const light = clamp(1 - dim, 0, 1);
  const channel = (shift: number): number => Math.round(((color >> shift) & 0xff) * light) << shift;
  return channel(16) | channel(8) | channel(0);
}

/** Draws the videos that are on screen, and keeps a texture for each. */
export class VideoTextures {
  private readonly stills = new Map<Clip, Still>();

  constructor(private readonly gl: WebGLRenderingContext) {}

  draw(surface: Surface, { artwork: { scene }, time, judge, extras }: View): void {
    const pictures = extras?.videos ?? [];
    for (const [clip, { texture }] of this.stills) {
      if (pictures.some((picture) => picture.clip === clip)) continue;
      this.gl.deleteTexture(texture);
      this.stills.delete(clip);
    }
    for (const { video, clip } of pictures) {
      const alpha = video.alpha.at(time);
      const still = alpha > 0 && this.stillOf(clip);
      if (!still) continue;
      const line = video.line === undefined ? undefined : scene.table.lines[video.line];
      const axes = line ? scene.pose(line.index, time) : UPRIGHT;
      const color = line ? colorOf(line, time, STANDING_COLORS[judge.tally.standing]) : WHITE;
      const { box, uv } = fitted(video.scale, still, surface);
      surface.batch.draw(
        { picture: still, uv },
        axes,
        box,
        dimmed(color, video.dim.at(time)),
        alpha,
      );
    }
  }

  private stillOf(clip: Clip): Still | undefined {
    const { gl } = this;
    const { picture, version } = clip;
    const last = this.stills.get(clip);
    if (!picture || last?.version === version) return last;
    const texture = last?.texture ?? this.newTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const still = { texture, version, width: picture.videoWidth, height: picture.videoHeight };
    this.stills.set(clip, still);
    return still;
  }

  private newTexture(): WebGLTexture {
    const { gl } = this;
    return createTexture(gl, {
      width: 1,
      height: 1,
      auto: false,
      minMag: gl.LINEAR,
      wrap: gl.CLAMP_TO_EDGE,
    });
  }
}
