// The steps of a replay, and their form as text. docs/replays.md describes it.

import type { Point, Scene } from "../scene/scene";

/** By their number in the format. */
const KINDS = ["look", "press", "move", "swipe", "lift", "press", "move"] as const;
/** A key has no point, and kinds of its own. */
const FIRST_KEY_KIND = 5;
const KIND_BASE = 8;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/** A digit holds five bits of an integer, the lowest first. Its sixth says that more follow. */
const DIGIT_BASE = 32;
const MS_PER_SECOND = 1000;

export interface Step {
  /** `look` is the judge settling what is due. `move` also brings in a finger that is down already. */
  kind: (typeof KINDS)[number];
  /** Chart time, in whole real milliseconds at the piece's rate. */
  tick: number;
  /** A small number, which is free again once its finger is lifted. */
  finger: number;
  /** In whole px of the canvas. A look, a lift and a key have none. */
  point: Point | undefined;
}

export const tickAt = (time: number, rate: number): number =>
  Math.round((time / rate) * MS_PER_SECOND);
export const timeOfTick = (tick: number, rate: number): number => (tick / MS_PER_SECOND) * rate;

type Scale = Pick<Scene, "scaleX" | "scaleY">;

export const toCanvas = ({ x, y }: Point, { scaleX, scaleY }: Scale): Point => ({
  x: Math.round(x / scaleX),
  y: Math.round(y / scaleY),
});
export const toPlayArea = ({ x, y }: Point, { scaleX, scaleY }: Scale): Point => ({
  x: x * scaleX,
  y: y * scaleY,
});

const zigzag = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * value);
const unzigzag = (code: number): number => (code % 2 === 0 ? code / 2 : -(code + 1) / 2);
const ORIGIN: Point = { x: 0, y: 0 };

function digitsOf(integer: number): string {
  const digit = integer % DIGIT_BASE;
  if (integer < DIGIT_BASE) return DIGITS[digit];
  return DIGITS[DIGIT_BASE + digit] + digitsOf((integer - digit) / DIGIT_BASE);
}

function integersIn(text: string): number[] {
  const integers: number[] = [];
  let value = 0;
  let scale = 1;
  for (const character of text) {
    const digit = DIGITS.indexOf(character);
    value += (digit % DIGIT_BASE) * scale;
    scale *= DIGIT_BASE;
    if (digit >= DIGIT_BASE) continue;
    integers.push(value);
    value = 0;
    scale = 1;
  }
  return integers;
}

const hasPoint = (kind: number): boolean =>
  kind < FIRST_KEY_KIND && KINDS[kind] !== "look" && KINDS[kind] !== "lift";

export function encodeSteps(steps: readonly Step[]): string {
  const lastPoints = new Map<number, Point>();
  let lastTick = 0;
  let text = "";
  for (const { kind, tick, finger, point } of steps) {
    const code = point ? KINDS.indexOf(kind) : KINDS.lastIndexOf(kind);
    text += digitsOf(KIND_BASE * finger + code) + digitsOf(zigzag(tick - lastTick));
    lastTick = tick;
    if (!point) continue;
    const last = lastPoints.get(finger) ?? ORIGIN;
    text += digitsOf(zigzag(point.x - last.x)) + digitsOf(zigzag(point.y - last.y));
    lastPoints.set(finger, point);
  }
  return text;
}

/** The text must be well formed, as the server sees to. */
export function decodeSteps(text: string): Step[] {
  const integers = integersIn(text);
  const lastPoints = new Map<number, Point>();
  const steps: Step[] = [];
  for (let at = 0, tick = 0; at < integers.length;) {
    const head = integers[at++];
    const code = head % KIND_BASE;
    const finger = (head - code) / KIND_BASE;
    tick += unzigzag(integers[at++]);
    let point: Point | undefined;
    if (hasPoint(code)) {
      const last = lastPoints.get(finger) ?? ORIGIN;
      point = { x: last.x + unzigzag(integers[at++]), y: last.y + unzigzag(integers[at++]) };
      lastPoints.set(finger, point);
    }
    steps.push({ kind: KINDS[code], tick, finger, point });
  }
  return steps;
}
