import type { Batch, Sprite } from "./batch";
import { paintPicture, withCanvas } from "./canvas";
import { LARGEST_SIDE } from "./pictures";
import { shorten } from "./shorten";

export const FONT_FAMILY =
  'Saira, "PingFang SC", "Noto Sans CJK SC", "Microsoft YaHei", sans-serif';
const PAINTED_PX = 64;
const FONT = `${PAINTED_PX}px ${FONT_FAMILY}`;
const LINE_HEIGHT = 1.25;
/** From a row's top. Engines agree on the alphabetic baseline, but not on the "middle" one. */
const BASELINE_PX = 57;
const PADDING_PX = 4;
/** Keeps a side of exactly LARGEST_SIDE from being rounded up to twice that. */
const ROUNDING_MARGIN = 1e-9;
const LONGEST_TEXT = 2000;
/** Of all kept labels together. Each pixel is in memory twice: as a picture and a texture. */
const PIXELS_KEPT = 8e6;
const SHORTENINGS_KEPT = 16;

/** Lends `use` a function that gives the painted width of one row of text. */
function withMeasure<T>(font: string, use: (widthOf: (row: string) => number) => T): T {
  return withCanvas(1, 1, (pen) => {
    pen.font = font;
    return use((row) => pen.measureText(row).width + PADDING_PX);
  });
}

/** Texts as white sprites, whose size is given for a font of 1 px. The latest used are kept. */
export class Labels {
  private readonly sprites = new Map<string, Sprite>();
  private readonly shortenings = new Map<string, string>();
  private pixels = 0;

  constructor(private readonly batch: Batch) {}

  /** `face` must be among the document's fonts. The app's font has the letters that it lacks. */
  get(text: string, face?: FontFace): Sprite {
    const key = `${face?.family ?? ""}:${text}`;
    const sprite =
      this.sprites.get(key) ??
      this.paint(text, face ? `${PAINTED_PX}px ${face.family}, ${FONT_FAMILY}` : FONT);
    // A Map keeps its order of insertion, so this moves the text to the end.
    this.sprites.delete(key);
    this.sprites.set(key, sprite);
    return sprite;
  }

  /** As get(), but a text that is wider than `maxWidth` at a font of 1 px loses its end. */
  getShortened(text: string, maxWidth: number): Sprite {
    const key = `${maxWidth}:${text}`;
    let shortened = this.shortenings.get(key);
    if (shortened === undefined) {
      shortened = withMeasure(FONT, (widthOf) =>
        shorten(text.slice(0, LONGEST_TEXT), (row) => widthOf(row) <= maxWidth * PAINTED_PX),
      );
      if (this.shortenings.size >= SHORTENINGS_KEPT) this.shortenings.clear();
      this.shortenings.set(key, shortened);
    }
    return this.get(shortened);
  }

  private paint(text: string, font: string): Sprite {
    for (const [oldest, { picture }] of this.sprites) {
      if (this.pixels <= PIXELS_KEPT) break;
      this.pixels -= picture.width * picture.height;
      this.batch.forget(picture);
      this.sprites.delete(oldest);
    }
    const rows = text.slice(0, LONGEST_TEXT).split("\n");
    const width = withMeasure(font, (widthOf) => Math.max(...rows.map(widthOf)));
    const height = rows.length * PAINTED_PX * LINE_HEIGHT;
    const fit = Math.min(1, LARGEST_SIDE / Math.max(width, height));
    // Only sides that are powers of two get mipmaps, without which small text is ragged.
    const [wide, high] = [width, height].map(
      (side) => 2 ** Math.ceil(Math.log2(side * fit) - ROUNDING_MARGIN),
    );
    const picture = paintPicture(wide, high, (pen) => {
      pen.scale(fit, fit);
      pen.font = font;
      pen.fillStyle = "#fff";
      pen.textAlign = "center";
      rows.forEach((row, i) =>
        pen.fillText(row, width / 2, i * PAINTED_PX * LINE_HEIGHT + BASELINE_PX),
      );
    });
    this.pixels += picture.width * picture.height;
    const uv: Sprite["uv"] = [0, 0, (width * fit) / wide, (height * fit) / high];
    return { picture, uv, width: width / PAINTED_PX, height: height / PAINTED_PX };
  }
}
