import type { ComponentChildren, VNode } from "preact";
import type { ChartEntry, ChartPage } from "../../api/charts";
import { getJson } from "../../api/http";
import { remembered } from "../../settings";
import { text } from "../../text/text";
import { formatDate } from "../format";
import { LevelBadge, RevisionBadge } from "../parts/chart_badges";
import { Cover } from "../parts/cover";
import { Failure } from "../parts/failure";
import { links } from "../route";
import { room } from "../session";
import { Answers, useFetched } from "../use_fetched";

const PAGE_SIZE = 24;

async function getPages(search: string, pages: number): Promise<ChartPage> {
  const getPage = (after?: string | number): Promise<ChartPage> =>
    getJson("/api/v1/charts", { q: search, limit: PAGE_SIZE, after });
  let all = await getPage();
  for (let page = 1; page < pages && all.next !== null; page++) {
    const more = await getPage(all.next);
    all = { ...more, charts: [...all.charts, ...more.charts] };
  }
  return all;
}

/** A link to the address that is open already would do nothing. */
function scrollUpIfOpen({ currentTarget }: { currentTarget: HTMLAnchorElement }): void {
  if (currentTarget.hash === location.hash) window.scrollTo(0, 0);
}

/** What a list keeps while its screen is away, and across a reload. */
export class ListState {
  readonly search;
  readonly pages;
  readonly answers = new Answers<ChartPage & { searched: string }>();

  constructor(name: string) {
    const storage = "sessionStorage";
    this.search = remembered(`${name}.search`, "", { storage });
    this.pages = remembered<number>(`${name}.pages`, 1, { storage });
  }
}

interface Props {
  state: ListState;
  /** Buttons for the end of each row. */
  actions?: (entry: ChartEntry, isCurrent: boolean) => ComponentChildren;
  /** Shown in the list's place while the library has no chart at all. */
  whenEmpty?: VNode;
}

export function ChartList({ state, actions, whenEmpty }: Props): VNode | null {
  const t = text.value;
  const search = state.search.value;
  const pages = state.pages.value;
  const searchFor = (words: string): void => {
    state.search.value = words;
    state.pages.value = 1;
  };
  const getList = async (): Promise<ChartPage & { searched: string }> => ({
    ...(await getPages(search.trim(), pages)),
    searched: search,
  });
  const list = useFetched("", getList, [search, pages, room.libraryVersion.value], state.answers);
  const { charts = [], current, next = null } = list.value ?? {};
  if (charts.length === 0 && list.value?.searched === "") return whenEmpty ?? null;
  return (
    <section class="chart-list">
      <header>
        <h2>{t.allCharts}</h2>
        <input
          type="search"
          placeholder={t.search}
          aria-label={t.search}
          value={search}
          onInput={(event) => searchFor(event.currentTarget.value)}
        />
      </header>
      {list.failure !== undefined && <Failure failure={list.failure} onRetry={list.retry} />}
      {list.value && charts.length === 0 && <p class="note none">{t.nothingFound}</p>}
      <ul aria-label={t.allCharts}>
        {charts.map((entry) => (
          <li key={entry.id} class={entry.id === current ? "current" : undefined}>
            <a href={links.chart(entry.id)} onClick={scrollUpIfOpen}>
              <Cover entry={entry} />
              <span class="lines">
                <b>{entry.name || t.untitled}</b>
                <span class="chips">
                  <LevelBadge level={entry.level} />
                  <RevisionBadge entry={entry} />
                  {entry.id === current && <span class="chip clean">{t.current}</span>}
                  {actions && entry.pinned && <span class="chip">{t.pinned}</span>}
                </span>
                <small>
                  {[formatDate(entry.uploaded_at), entry.charter].filter(Boolean).join(" · ")}
                </small>
              </span>
            </a>
            {actions?.(entry, entry.id === current)}
          </li>
        ))}
      </ul>
      {next !== null && <button onClick={() => state.pages.value++}>{t.showMore}</button>}
    </section>
  );
}
