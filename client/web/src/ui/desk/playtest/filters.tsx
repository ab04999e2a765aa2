import type { VNode } from "preact";
import type { ChartEntry } from "../../../api/charts";
import { localizedAddress } from "../../../api/http";
import { type Playtest, type PlaytestFilter, playtestPath, SCOPES } from "../../../api/playtest";
import type { Game } from "../../../game/game";
import { remembered } from "../../../settings";
import { text } from "../../../text/text";
import { Choice } from "../../parts/choice";
import { Icon } from "../../parts/icon";
import { isInRoom } from "../steer";
import { positionInPicture } from "../time_axis";
import { showRevision, useRevisions } from "../use_shown_chart";
import { nameAmong } from "./people";
import { playedRuns } from "./use_playtest";

const FULL_SPEED = 1;
const USUAL_FILTER: PlaytestFilter = { scope: "series", rate: FULL_SPEED };

const chosen = remembered<{ series?: string; filter?: PlaytestFilter }>(
  "playtestFilter",
  {},
  { storage: "sessionStorage" },
);

/** Another chart starts with the usual filter, since other people may have played it. */
export function filterFor({ series }: ChartEntry): PlaytestFilter {
  return (chosen.value.series === series && chosen.value.filter) || USUAL_FILTER;
}

interface Props {
  entry: ChartEntry;
  playtest: Playtest;
  game: Game;
}

function RevisionChoice({ entry, playtest, game }: Props): VNode {
  const t = text.value;
  const played = playedRuns(playtest);
  const nameOf = ({ id, revision }: ChartEntry): string =>
    [t.revision(revision), played.has(id) && t.playtest.wasPlayed, isInRoom(id) && t.inUse]
      .filter(Boolean)
      .join(" · ");
  return (
    <select
      aria-label={t.playtest.shownRevision}
      value={entry.id}
      onChange={({ currentTarget }) => showRevision(currentTarget.value, positionInPicture(game))}
    >
      {(useRevisions(entry).value ?? [entry]).map((revision) => (
        <option key={revision.id} value={revision.id}>
          {nameOf(revision)}
        </option>
      ))}
    </select>
  );
}

/** Where the figures come from, and what the filter hides. */
function basisOf({ chart, runs, revisions, filters }: Playtest, { rate }: PlaytestFilter): string {
  const t = text.value.playtest;
  const numbers = (some: typeof revisions): number[] => some.map((one) => one.revision).reverse();
  const others = revisions.filter(({ id, carried }) => id !== chart && carried > 0);
  const carried = others.reduce((sum, other) => sum + other.carried, 0);
  const otherRates = filters.rates.filter((other) => rate !== undefined && other.rate !== rate);
  const leftOut = otherRates.reduce((sum, other) => sum + other.results, 0);
  const uncounted = revisions.filter(({ counted }) => !counted);
  const parts = [
    t.runCount(runs),
    carried > 0 && t.carried(carried, numbers(others)),
    leftOut > 0 && t.otherRates(leftOut),
    uncounted.length > 0 && t.notCounted(numbers(uncounted)),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Chooses whose results count, and exports those. */
export function Filters(props: Props): VNode {
  const { entry, playtest } = props;
  const t = text.value;
  const filter = filterFor(entry);
  const change = (part: Partial<PlaytestFilter>): void => {
    chosen.value = { series: entry.series, filter: { ...filter, ...part } };
  };
  const { devices } = playtest.filters;
  const played = playtest.filters.rates.map(({ rate }) => rate);
  const rates = [...new Set([FULL_SPEED, filter.rate ?? FULL_SPEED, ...played])];
  const isDeviceListed = !filter.device || devices.some(({ device }) => device === filter.device);
  return (
    <>
      <div class="row filters">
        <RevisionChoice {...props} />
        <Choice
          label={t.playtest.scope}
          options={SCOPES}
          value={filter.scope}
          nameOf={(scope) => t.playtest.scopes[scope]}
          onChoose={(scope) => change({ scope })}
        />
        <select
          aria-label={t.playtest.rate}
          value={filter.rate ?? ""}
          onChange={({ currentTarget: { value } }) =>
            change({ rate: value === "" ? undefined : Number(value) })
          }
        >
          {rates.map((rate) => (
            <option key={rate} value={rate}>
              {rate === FULL_SPEED ? t.playtest.fullSpeed : `${rate}×`}
            </option>
          ))}
          <option value="">{t.playtest.allRates}</option>
        </select>
        <select
          aria-label={t.playtest.person}
          value={filter.device ?? ""}
          onChange={({ currentTarget }) => change({ device: currentTarget.value || undefined })}
        >
          <option value="">{t.playtest.everyone}</option>
          {devices.map((person) => (
            <option key={person.device} value={person.device}>
              {nameAmong(person, devices)}
            </option>
          ))}
          {!isDeviceListed && <option value={filter.device}>{t.playtest.absentPerson}</option>}
        </select>
      </div>
      <p class="row">
        <span class="note lines basis">{basisOf(playtest, filter)}</span>
        {["csv", "json"].map((format) => (
          <a
            key={format}
            class="button quiet"
            href={localizedAddress(`${playtestPath(entry.id)}.${format}`, filter)}
            download
          >
            <Icon name="download" /> {format.toUpperCase()}
          </a>
        ))}
      </p>
    </>
  );
}
