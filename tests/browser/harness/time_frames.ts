import { ChartLoader } from "../../../client/web/src/game/chart_loader";
import { Performer } from "../../../client/web/src/game/performer";
import { Readout } from "../../../client/web/src/game/readout";
import { Fingers } from "../../../client/web/src/judge/fingers";
import { Renderer } from "../../../client/web/src/render/renderer";
import { GameClock } from "../../../client/web/src/time/game_clock";
import { OPENING_SEGMENT } from "../../../client/web/src/time/timeline";

/** The script time of a frame on autoplay, and its sprites, as means for each second of the song. */
export async function timeFrames(id: string, framesInASecond: number, from: number, to?: number) {
  const { artwork, table, entry } = await new ChartLoader().load(id, "auto", () => undefined);
  const canvas = document.createElement("canvas");
  const renderer = Renderer.create(canvas) as Renderer;
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const ignore = (): void => undefined;
  const listener = { newRunId: () => "", onRunLeft: ignore, onTouchHit: ignore, onGesture: ignore };
  const performer = new Performer(
    artwork.scene,
    { mode: "auto", preset: "standard", mirrored: false, revision: 1 },
    new Fingers(),
    listener,
  );
  const timeline = { epoch: "", sequence: 0, segments: [{ ...OPENING_SEGMENT, paused: false }] };
  const clock = new GameClock();
  const readout = new Readout();
  // Every call is made, but no pixel is filled: a phone does that on its GPU, and not in script.
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(0, 0, 1, 1);

  const seconds: { ms: number; sprites: number }[] = [];
  for (let second = from; second < (to ?? table.realNotes.at(-1)?.time ?? 0); second++) {
    let sprites = 0;
    const began = performance.now();
    for (let i = 0; i < framesInASecond; i++) {
      const atUs = 1e6 * (second + i / framesInASecond);
      const frame = clock.advance(timeline, atUs, atUs);
      performer.advance(frame, atUs, true);
      const { judge, effects } = performer.pass;
      const labels = { name: entry.name, level: entry.level, comboLabel: "AUTOPLAY" };
      const time = frame.position - table.offsetSeconds;
      const extras = { videos: [], resolution: 1 };
      renderer.draw({ artwork, time, judge, effects, ...labels, progress: 0.5, extras }, 693, 390);
      readout.update(frame, atUs, judge.tally);
      sprites += renderer.spritesDrawn;
    }
    seconds.push({
      ms: (performance.now() - began) / framesInASecond,
      sprites: sprites / framesInASecond,
    });
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }
  renderer.dispose();
  return seconds;
}
