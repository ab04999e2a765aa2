import type { Grade } from "./rules";

const GOOD_WORTH = 0.65;
const ACCURACY_POINTS = 900_000;
const COMBO_POINTS = 100_000;
const SCORE_DIGITS = 7;

const RANKS = [
  [1_000_000, "φ"],
  [960_000, "V"],
  [920_000, "S"],
  [880_000, "A"],
  [820_000, "B"],
  [700_000, "C"],
] as const;

export const rankOf = (score: number): string =>
  RANKS.find(([least]) => score >= least)?.[1] ?? "F";

export const formatScore = (score: number): string => String(score).padStart(SCORE_DIGITS, "0");

/** The score of one pass over a chart of `notes` notes. */
export class Tally {
  readonly counts: Record<Grade, number> = { perfect: 0, good: 0, bad: 0, miss: 0 };
  combo = 0;
  longestCombo = 0;
  /** Of the Goods. */
  early = 0;
  late = 0;

  constructor(readonly notes: number) {}

  add(grade: Grade, error: number | undefined): void {
    this.counts[grade]++;
    this.combo = grade === "perfect" || grade === "good" ? this.combo + 1 : 0;
    this.longestCombo = Math.max(this.longestCombo, this.combo);
    if (grade !== "good") return;
    if ((error ?? 0) < 0) this.early++;
    else this.late++;
  }

  get judged(): number {
    const { perfect, good, bad, miss } = this.counts;
    return perfect + good + bad + miss;
  }

  /** From 0 to 1, over the notes that were played. */
  get accuracy(): number {
    return this.accuracyOver(this.judged);
  }

  /** Over all notes of the chart, so that it grows as the song goes on. */
  get score(): number {
    return this.scoreOver(this.notes);
  }

  /** As if the chart had only the notes that were played. */
  get rank(): string {
    return rankOf(this.scoreOver(this.judged));
  }

  /** The best that this pass can still be. */
  get standing(): "allPerfect" | "fullCombo" | "broken" {
    if (this.counts.bad + this.counts.miss > 0) return "broken";
    return this.counts.good > 0 ? "fullCombo" : "allPerfect";
  }

  private accuracyOver(notes: number): number {
    return (this.counts.perfect + GOOD_WORTH * this.counts.good) / Math.max(notes, 1);
  }

  private scoreOver(notes: number): number {
    const comboShare = this.longestCombo / Math.max(notes, 1);
    return Math.round(ACCURACY_POINTS * this.accuracyOver(notes) + COMBO_POINTS * comboShare);
  }
}
