import { formatScore } from "../judge/tally";
import { clamp } from "../math";
import { sumAt } from "../table/curves";
import { type Line, OPAQUE, type UiPart } from "../table/table";
import { type Axes, type Box, type Sprite, UPRIGHT, WHITE } from "./batch";
import { colorOf } from "./draw_lines";
import { skin } from "./skin";
import type { Surface, View } from "./view";

/** Sizes are in units of which the play area's shorter side has this many. */
const UNITS = 900;
const MARGIN = 34;
/** A digit's width, as a share of the font size. Each digit is a sprite, so a new score needs no new texture. */
const DIGIT_PITCH = 0.62;
const LEAST_SHOWN_COMBO = 3;
/** A long text shrinks to this share of its size, and then loses its end. */
const SMALLEST_TEXT_SHARE = 0.9;

type Pen = (sprite: Sprite, box: Box, alpha?: number) => void;

/** Draws around a part's pivot, which a line with `attachUI` moves, turns, scales and fades. */
function penAt(surface: Surface, view: View, line: Line | undefined, x: number, y: number): Pen {
  const { time } = view;
  const unit = Math.min(surface.width, surface.height) / UNITS;
  const pose = line ? view.artwork.scene.pose(line.index, time) : UPRIGHT;
  // The interface keeps its sides in a mirrored chart, so its movements are mirrored back.
  const { xSign } = view.artwork.scene;
  const axes: Axes = {
    x: x * unit + xSign * pose.x,
    y: y * unit + pose.y,
    cos: pose.cos,
    sin: xSign * pose.sin,
  };
  const scaleX = unit * (line?.scaleX.at(time) ?? 1);
  const scaleY = unit * (line?.scaleY.at(time) ?? 1);
  const color = line ? colorOf(line, time, WHITE) : WHITE;
  const opacity = line ? Math.min(sumAt(line.alpha, time) / OPAQUE, 1) : 1;
  return (sprite, [left, bottom, right, top], alpha = 1) => {
    const box: Box = [left * scaleX, bottom * scaleY, right * scaleX, top * scaleY];
    surface.batch.draw(sprite, axes, box, color, alpha * opacity);
  };
}

export function drawHud(surface: Surface, view: View): void {
  const { labels } = surface;
  const { tally } = view.judge;
  const { solid } = skin();
  const shorter = Math.min(surface.width, surface.height);
  const right = (surface.width / shorter) * (UNITS / 2);
  const top = (surface.height / shorter) * (UNITS / 2);
  const attached = new Map<UiPart, Line>();
  for (const line of view.artwork.lines) if (line.attachedUi) attached.set(line.attachedUi, line);
  const part = (name: UiPart, x: number, y: number): Pen =>
    penAt(surface, view, attached.get(name), x, y);

  /** `pivot` is where the origin lies in the text: from 0 to 1, rightwards and upwards. */
  const write = (
    pen: Pen,
    text: string,
    size: number,
    pivot: [number, number],
    maxWidth: number,
  ): void => {
    if (text === "") return;
    const label = labels.getShortened(text, maxWidth / (SMALLEST_TEXT_SHARE * size));
    const fitted = Math.min(size, maxWidth / label.width);
    const [width, height] = [label.width * fitted, label.height * fitted];
    const [left, bottom] = [-pivot[0] * width, -pivot[1] * height];
    pen(label, [left, bottom, left + width, bottom + height]);
  };
  const writeDigits = (pen: Pen, digits: string, size: number, pivotX: number, y: number): void => {
    Array.from(digits).forEach((digit, i) => {
      const label = labels.get(digit);
      const x = (i + 0.5 - pivotX * digits.length) * DIGIT_PITCH * size;
      const [halfWidth, halfHeight] = [(label.width * size) / 2, (label.height * size) / 2];
      pen(label, [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight]);
    });
  };

  const bar = part("bar", -right, top - 5);
  const passed = 2 * right * clamp(view.progress, 0, 1);
  bar(solid, [0, -5, passed, 5], 0.45);
  bar(solid, [passed - 2, -5, passed + 2, 5]);

  const pause = part("pause", -right + MARGIN + 4, top - MARGIN - 4);
  for (const left of [0, 24]) pause(solid, [left, -42, left + 12, 0]);

  writeDigits(part("score", right - MARGIN, top - MARGIN), formatScore(tally.score), 54, 1, -25);
  if (tally.combo >= LEAST_SHOWN_COMBO) {
    writeDigits(part("comboNumber", 0, top - 60), String(tally.combo), 78, 0.5, 0);
    write(part("combo", 0, top - 116), view.comboLabel, 26, [0.5, 0.5], right);
  }
  write(part("name", -right + MARGIN, -top + 24), view.name, 36, [0, 0], 1.1 * right);
  write(part("level", right - MARGIN, -top + 24), view.level, 36, [1, 0], 0.7 * right);
}
