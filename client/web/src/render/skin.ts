// The player's own drawings, painted once into one picture so that they all share a draw call.

import type { NoteKind } from "../table/table";
import type { Sprite } from "./batch";
import { type Pen, pixelsOf, withCanvas } from "./canvas";

const CELL = 256;
const CELLS_IN_A_ROW = 4;
/** A note is drawn this wide in its cell. The rest is room for the glow. */
export const DRAWN_NOTE_WIDTH = 208;
const GLOW = "#ffe27a";

const NOTE_COLORS: Record<NoteKind, [light: string, deep: string]> = {
  tap: ["#8be9ff", "#0aa8f5"],
  hold: ["#b5f1ff", "#2cb8f7"],
  drag: ["#fff8b8", "#f2d43d"],
  flick: ["#ff9bb0", "#f5325f"],
};

export interface Skin {
  notes: Record<NoteKind, { plain: Sprite; highlighted: Sprite }>;
  holdBody: Sprite;
  /** White, and soft at its top and bottom, which take a quarter of its height each. */
  line: Sprite;
  solid: Sprite;
  ring: Sprite;
  frame: Sprite;
  spark: Sprite;
  /** For a chart with no cover. */
  plainBackdrop: Sprite;
}

function polygon(pen: Pen, points: [number, number][]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.closePath();
}

/** A bar that leans to the right, between two white tips. */
function paintNote(pen: Pen, kind: NoteKind, highlighted: boolean): void {
  const half = DRAWN_NOTE_WIDTH / 2;
  const h = kind === "drag" ? 6.5 : 11;
  const lean = h * 0.45;
  const bar = (left: number, right: number): void =>
    polygon(pen, [
      [left + lean, -h],
      [right + lean, -h],
      [right - lean, h],
      [left - lean, h],
    ]);
  const [light, deep] = NOTE_COLORS[kind];

  pen.shadowColor = highlighted ? GLOW : deep;
  pen.shadowBlur = highlighted ? 15 : 9;
  pen.fillStyle = pen.strokeStyle = highlighted ? GLOW : "#06101c";
  pen.lineWidth = highlighted ? 8 : 2;
  bar(-half + lean, half - lean);
  pen.fill();
  pen.stroke();
  pen.shadowBlur = 0;

  const body = pen.createLinearGradient(0, -h, 0, h);
  body.addColorStop(0, light);
  body.addColorStop(1, deep);
  pen.fillStyle = body;
  bar(-half + lean + 17, half - lean - 17);
  pen.fill();
  pen.fillStyle = "#fff";
  for (const left of [-half + lean, half - lean - 13]) {
    bar(left, left + 13);
    pen.fill();
  }
  if (kind !== "flick") return;
  pen.strokeStyle = deep;
  pen.lineWidth = 3;
  for (const y of [4, -11]) {
    polygon(pen, [
      [0, y - 14],
      [27, y + 5],
      [27, y + 14],
      [0, y - 3],
      [-27, y + 14],
      [-27, y + 5],
    ]);
    pen.stroke();
    pen.fill();
  }
}

function paintHoldBody(pen: Pen): void {
  const half = DRAWN_NOTE_WIDTH / 2 - 6;
  const fill = pen.createLinearGradient(0, CELL / 2, 0, -CELL / 2);
  fill.addColorStop(0, "#3cc3ffd9");
  fill.addColorStop(1, "#c9f4ff73");
  pen.fillStyle = fill;
  pen.fillRect(-half + 9, -CELL / 2, 2 * half - 18, CELL);
  pen.fillStyle = "#ffffffe6";
  for (const left of [-half, half - 5]) pen.fillRect(left, -CELL / 2, 5, CELL);
}

function paintPlainBackdrop(pen: Pen): void {
  const sky = pen.createLinearGradient(-CELL / 2, -CELL / 2, CELL / 2, CELL / 2);
  sky.addColorStop(0, "#27407a");
  sky.addColorStop(1, "#5b2a66");
  pen.fillStyle = sky;
  pen.fillRect(-CELL / 2, -CELL / 2, CELL, CELL);
}

/** Its sprites are parts of `picture`, into which the caller copies what the pen has painted. */
function paintCells(pen: Pen, picture: ImageData): Skin {
  const size = picture.width;
  let cells = 0;
  /** Paints around the middle of the next cell, and cuts a sprite of this size from it. */
  const cell = (width: number, height: number, paint: () => void): Sprite => {
    const x = ((cells % CELLS_IN_A_ROW) + 0.5) * CELL;
    const y = (Math.floor(cells / CELLS_IN_A_ROW) + 0.5) * CELL;
    cells++;
    pen.save();
    pen.translate(x, y);
    pen.fillStyle = pen.strokeStyle = "#fff";
    paint();
    pen.restore();
    const [left, top] = [(x - width / 2) / size, (y - height / 2) / size];
    const uv: Sprite["uv"] = [left, top, left + width / size, top + height / size];
    return { picture, uv, width, height };
  };
  const note = (kind: NoteKind): Skin["notes"][NoteKind] => ({
    plain: cell(CELL, 96, () => paintNote(pen, kind, false)),
    highlighted: cell(CELL, 96, () => paintNote(pen, kind, true)),
  });
  return {
    notes: { tap: note("tap"), hold: note("hold"), drag: note("drag"), flick: note("flick") },
    holdBody: cell(CELL, CELL - 32, () => paintHoldBody(pen)),
    line: cell(8, 16, () => pen.fillRect(-64, -4, 128, 8)),
    solid: cell(8, 8, () => pen.fillRect(-64, -64, 128, 128)),
    ring: cell(240, 240, () => {
      pen.lineWidth = 9;
      for (const from of [0, Math.PI]) {
        pen.beginPath();
        pen.arc(0, 0, 110, from, from + 2.5);
        pen.stroke();
      }
    }),
    frame: cell(240, 240, () => {
      pen.lineWidth = 6;
      polygon(pen, [
        [0, -112],
        [112, 0],
        [0, 112],
        [-112, 0],
      ]);
      pen.stroke();
    }),
    spark: cell(240, 240, () => {
      const light = pen.createRadialGradient(0, 0, 0, 0, 0, 118);
      light.addColorStop(0, "#fff");
      light.addColorStop(0.35, "#fff8");
      light.addColorStop(1, "#fff0");
      pen.fillStyle = light;
      pen.fillRect(-120, -120, 240, 240);
    }),
    plainBackdrop: cell(224, 224, () => paintPlainBackdrop(pen)),
  };
}

function paintSkin(): Skin {
  const size = CELLS_IN_A_ROW * CELL;
  return withCanvas(size, size, (pen) => {
    const picture = pen.createImageData(size, size);
    const sprites = paintCells(pen, picture);
    picture.data.set(pixelsOf(pen).data);
    return sprites;
  });
}

let painted: Skin | undefined;

export function skin(): Skin {
  painted ??= paintSkin();
  return painted;
}
