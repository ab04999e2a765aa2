import { type Axes, centred, UPRIGHT } from "./batch";
import { DRAWN_NOTE_WIDTH, skin } from "./skin";
import type { Effect, Surface, View } from "./view";

/** In chart time, so that effects slow down and freeze with the game. */
export const EFFECT_SECONDS = 0.5;
const SIZE_PX = 250;
const SPARKS = 5;
const COLORS = { perfect: 0xffe9a0, good: 0xa8dfff, bad: 0x9c3b45, miss: 0 };

/** A pseudo-random number from 0 to 1, which is the same on every device and in every frame. */
function scatter({ note, time }: Effect, salt: number): number {
  const wave = Math.sin(note.id * 12.9898 + time * 4.1414 + salt * 78.233) * 43758.5453;
  return wave - Math.floor(wave);
}

const turned = ({ x, y }: Axes, radians: number): Axes => ({
  x,
  y,
  cos: Math.cos(radians),
  sin: Math.sin(radians),
});

export function drawEffects({ batch }: Surface, { artwork: { scene }, effects, time }: View): void {
  const { ring, frame, spark, solid, notes } = skin();
  for (const effect of effects) {
    const { note, grade } = effect;
    const age = Math.max(time - effect.time, 0) / EFFECT_SECONDS;
    const pose = scene.pose(note.line, effect.time);
    const line = scene.table.lines[note.line];
    if (grade === "bad" && line.lane) {
      const place = scene.placeNote(scene.moment(line, line.lane, effect.time), note);
      const scale = scene.noteWidth / DRAWN_NOTE_WIDTH;
      const { plain } = notes.hold;
      const box = centred(
        plain.width * scale * note.style.size,
        plain.height * scale,
        place.along,
        place.head,
      );
      batch.draw(plain, pose, box, COLORS.bad, 1 - age);
      continue;
    }
    const lift = note.style.yOffset * note.style.speed * (note.above ? 1 : -1) * scene.scaleY;
    const middle = { ...UPRIGHT, ...pose.pointAt(scene.alongLine(note), lift) };
    const color = note.style.effectTint ?? COLORS[grade];
    const size = SIZE_PX * scene.noteSize * scene.scaleX;
    const spread = 1 - (1 - age) ** 4;
    const square = (share: number): ReturnType<typeof centred> =>
      centred(size * share, size * share);

    batch.draw(spark, middle, square(0.9 - 0.5 * spread), color, (1 - age) ** 3);
    batch.draw(frame, middle, square(0.35 + 0.75 * spread), color, 1 - age);
    batch.draw(
      ring,
      turned(middle, 2.2 * spread),
      square(0.2 + 0.42 * spread),
      color,
      1 - age * age,
    );
    for (let i = 0; i < SPARKS; i++) {
      const axes = turned(middle, (2 * Math.PI * (i + scatter(effect, i))) / SPARKS);
      const distance = size * spread * (0.55 + 0.35 * scatter(effect, -1 - i));
      const side = size * 0.065 * (1 - age / 2);
      batch.draw(solid, axes, centred(side, side, 0, distance), color, 1 - age);
    }
  }
}
