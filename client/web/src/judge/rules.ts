// Windows are real seconds at every rate. A negative error is early.

export const GRADES = ["perfect", "good", "bad", "miss"] as const;
export type Grade = (typeof GRADES)[number];

export interface Windows {
  perfect: [early: number, late: number];
  good: [early: number, late: number];
  /** How early a tap can be and still be taken, as Bad. */
  bad: number;
  /** To each side, for drags and flicks. */
  dragFlick: number;
}

export const PRESETS = {
  standard: { perfect: [-0.08, 0.08], good: [-0.16, 0.16], bad: -0.18, dragFlick: 0.16 },
  phira: { perfect: [-0.08, 0.15], good: [-0.16, 0.22], bad: -0.22, dragFlick: 0.22 },
  strict: { perfect: [-0.04, 0.04], good: [-0.08, 0.08], bad: -0.12, dragFlick: 0.08 },
} satisfies Record<string, Windows>;
export type Preset = keyof typeof PRESETS;

/** A note's strip is the band across its line in which a touch counts. It reaches this far, times its judge area, to each side. */
export const STRIP_HALF_WIDTH_PX = 159.5;
/** When a press picks its note, a drag or flick counts as this much further off, so that a tap wins. */
export const DRAG_FLICK_PENALTY = 0.16;
export const FLICK_WIDTHS_PER_SECOND = 0.6;
/** A hold may be let go for this long. */
export const HOLD_GAP = 0.05;
/** A hold may be let go this long before its end. */
export const HOLD_FREE_END = 0.22;
/** Keeps an error that is exactly on the edge of a window inside it. */
export const ROUNDING_MARGIN = 1e-9;

/** The grade of a tap with this error, or nothing if it is outside every window. */
export function gradeOf(windows: Windows, error: number): Grade | undefined {
  const within = ([early, late]: [number, number]): boolean =>
    error >= early - ROUNDING_MARGIN && error <= late + ROUNDING_MARGIN;
  if (within(windows.perfect)) return "perfect";
  if (within(windows.good)) return "good";
  return within([windows.bad, 0]) ? "bad" : undefined;
}
