import type { ComponentChildren, VNode } from "preact";
import type { ChartEntry } from "../../api/charts";
import type { Result } from "../../game/result";
import { GRADES } from "../../judge/rules";
import { formatScore } from "../../judge/tally";
import { text } from "../../text/text";
import { CoverPlate } from "../parts/cover";

/** Such as "0.5", or "0.5–1". `values` are in rising order. */
const rangeOf = (values: number[]): string =>
  values.length === 1 ? `${values[0]}` : `${values[0]}–${values.at(-1)}`;

/** All in which the run differs from a plain one over the whole chart. */
function remarksOn(result: Result): string {
  const t = text.value;
  const { autoplay, mirrored, standing, notesPlayed, notes, rates, presets } = result;
  const remarks = [
    autoplay !== "none" && t.autoplayed[autoplay],
    standing !== "broken" && t.standing[standing],
    notesPlayed < notes && t.partOfChart(notesPlayed, notes),
    rates.some((rate) => rate !== 1) && `${rangeOf(rates)}×`,
    presets.some((preset) => preset !== "standard") &&
      t.judgedAs(presets.map((preset) => t.presets[preset])),
    mirrored !== "none" && t.mirrored[mirrored],
  ];
  return remarks.filter(Boolean).join(" · ");
}

interface Props {
  /** The chart on screen, which may be a later revision than was played. */
  entry: ChartEntry;
  result: Result;
  notices: ComponentChildren;
  /** What to do next. */
  actions: ComponentChildren;
  children?: ComponentChildren;
}

export function Results({ entry, result, notices, actions, children }: Props): VNode {
  const t = text.value;
  const figure = (name: string, value: string | number, style = ""): VNode => (
    <div key={name} class={style}>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
  return (
    <section class={`results ${result.standing}`} aria-label={t.results}>
      <div class="song">
        <CoverPlate entry={entry} />
        <h1>
          {entry.name || t.untitled}{" "}
          <span class="chip revision">{result.revisions.map(t.revision).join(" + ")}</span>
        </h1>
        <div class="news">{notices}</div>
        {children}
      </div>
      <div class="figures">
        <div class="headline">
          <p>
            <b class="score">{formatScore(result.score)}</b>
            <small>{remarksOn(result)}</small>
          </p>
          <b class="rank">{result.rank}</b>
        </div>
        <dl>
          {figure(t.longestCombo, result.longestCombo)}
          {figure(t.accuracy, `${(100 * result.accuracy).toFixed(2)}%`)}
          {figure(t.earlyAndLate, `${result.early} / ${result.late}`)}
        </dl>
        <dl>{GRADES.map((grade) => figure(t.grades[grade], result.counts[grade], grade))}</dl>
        <div class="actions">{actions}</div>
      </div>
    </section>
  );
}
