import type { ComponentChildren, VNode } from "preact";
import type { ChartEntry } from "../../api/charts";
import type { Game } from "../../game/game";
import { GRADES } from "../../judge/rules";
import { formatScore, rankOf, type Tally } from "../../judge/tally";
import { text } from "../../text/text";
import { RevisionBadge } from "../parts/chart_badges";
import { CoverPlate } from "../parts/cover";

interface Props {
  game: Game;
  entry: ChartEntry;
  tally: Tally;
  /** What to do next. */
  actions: ComponentChildren;
  children?: ComponentChildren;
}

export function Results({ game, entry, tally, actions, children }: Props): VNode {
  const t = text.value;
  const judged = game.readout.judged.value;
  const isComplete = judged === tally.notes;
  const standing = isComplete && judged > 0 ? tally.standing : "broken";
  const { rate } = game.readout.segment.value;
  const remarks = [
    game.mode.value === "auto" && t.autoplay,
    standing !== "broken" && t.standing[standing],
    !isComplete && t.partOfChart(judged, tally.notes),
    rate !== 1 && `${rate}×`,
  ];
  const figure = (name: string, value: string | number, style = ""): VNode => (
    <div key={name} class={style}>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
  return (
    <section class={`results ${standing}`} aria-label={t.results}>
      <div class="song">
        <CoverPlate entry={entry} />
        <h1>
          {entry.name || t.untitled} <RevisionBadge entry={entry} />
        </h1>
        {children}
      </div>
      <div class="figures">
        <div class="headline">
          <p>
            <b class="score">{formatScore(tally.score)}</b>
            <small>{remarks.filter(Boolean).join(" · ")}</small>
          </p>
          <b class="rank">{rankOf(tally.score)}</b>
        </div>
        <dl>
          {figure(t.longestCombo, tally.longestCombo)}
          {figure(t.accuracy, `${(100 * tally.accuracy).toFixed(2)}%`)}
          {figure(t.earlyAndLate, `${tally.early} / ${tally.late}`)}
        </dl>
        <dl>{GRADES.map((grade) => figure(t.grades[grade], tally.counts[grade], grade))}</dl>
        <p class="actions">{actions}</p>
      </div>
    </section>
  );
}
