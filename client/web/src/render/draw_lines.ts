import { clamp } from "../math";
import { gifTimeAt } from "../scene/gif_time";
import { textAt } from "../scene/line_text";
import { lastAtMost, sumAt } from "../table/curves";
import { type Line, OPAQUE } from "../table/table";
import { type Sprite, WHITE } from "./batch";
import type { Animation } from "./pictures";
import { skin } from "./skin";
import type { Surface, View } from "./view";

const LINE_LENGTH_PX = 4000;
const LINE_THICKNESS_PX = 5;
/** What the table has for each channel while no colour event is in force. */
const NO_COLOR = -1;
const TEXT_PX = 50;
export const STANDING_COLORS = { allPerfect: 0xfeffa9, fullCombo: 0xa2eeff, broken: WHITE };

export function colorOf({ color }: Line, time: number, own: number): number {
  const [red, green, blue] = [color[0].at(time), color[1].at(time), color[2].at(time)];
  if (red === NO_COLOR && green === NO_COLOR) return own;
  const byte = (value: number): number => clamp(Math.round(value), 0, 255);
  return (byte(red) << 16) | (byte(green) << 8) | byte(blue);
}

function frameOf({ frames, starts, seconds }: Animation, line: Line, time: number): Sprite {
  return frames[Math.max(lastAtMost(starts, gifTimeAt(line, time, seconds)), 0)];
}

export function drawLines({ batch, labels }: Surface, { artwork, time, judge }: View): void {
  const { scene } = artwork;
  for (const line of artwork.lines) {
    const alpha = sumAt(line.alpha, time) / OPAQUE;
    if (alpha <= 0 || line.attachedUi) continue;
    const draw = (sprite: Sprite, width: number, height: number, ownColor: number): void => {
      const w = width * line.scaleX.at(time) * scene.scaleX;
      const h = height * line.scaleY.at(time) * scene.scaleX;
      const [x, y] = line.anchor;
      const [left, right] = [-x * w * scene.xSign, (w - x * w) * scene.xSign];
      // A mirrored chart mirrors its pictures, but its texts must stay readable.
      const turnsBack = scene.xSign < 0 && line.texts.length > 0;
      const color = colorOf(line, time, ownColor);
      batch.draw(
        sprite,
        scene.pose(line.index, time),
        [turnsBack ? right : left, -y * h, turnsBack ? left : right, h - y * h],
        color,
        alpha,
      );
    };
    const animation = artwork.textures.get(line.texture);
    if (line.texts.length > 0) {
      const { text, font } = textAt(line, time);
      if (text === "") continue;
      const label = labels.get(text, artwork.fonts.get(font));
      draw(label, label.width * TEXT_PX, label.height * TEXT_PX, WHITE);
    } else if (animation) {
      const frame = frameOf(animation, line, time);
      draw(frame, frame.width, frame.height, WHITE);
    } else {
      draw(
        skin().line,
        LINE_LENGTH_PX * scene.table.lineLength,
        2 * LINE_THICKNESS_PX,
        STANDING_COLORS[judge.tally.standing],
      );
    }
  }
}
