import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { ChartEntry } from "../../api/charts";
import { Game } from "../../game/game";
import { remembered } from "../../settings";
import { text } from "../../text/text";
import { Members, players } from "../parts/members";
import { PageHeader } from "../parts/page_header";
import { Pending } from "../parts/pending";
import { links } from "../route";
import { needsSource, room, server } from "../session";
import type { Fetched } from "../use_fetched";
import { ChartFindings } from "./findings";
import { Invitation } from "./invitation";
import { LagPanel } from "./lag_panel";
import { LibraryPanel } from "./library_panel";
import { LogIn } from "./log_in";
import { Monitor } from "./monitor";
import { backToRoom } from "./own_view";
import { PlaytestPanel } from "./playtest/playtest_panel";
import { RetestStatus } from "./playtest/retest_status";
import { RevisionsPanel } from "./revisions_panel";
import { SoundCard } from "./sound_card";
import { Sources } from "./sources";
import { SpeedPlot } from "./speed_plot";
import { Uploader } from "./uploader";
import { useRoomChart } from "./use_room_chart";
import { useShownChart } from "./use_shown_chart";

const TABS = ["findings", "timing", "speed", "playtest", "revisions", "library"] as const;

const openTab = remembered<(typeof TABS)[number]>("deskTab", "findings", {
  isValid: (tab) => TABS.includes(tab),
  storage: "sessionStorage",
});

function showRetestResults(): void {
  openTab.value = "playtest";
  document.querySelector(".details")?.scrollIntoView({ block: "start" });
}

function Tabs({ game, roomChart }: { game: Game; roomChart: Fetched<ChartEntry | null> }): VNode {
  const t = text.value;
  const tab = openTab.value;
  const chart = useShownChart(roomChart);
  const entry = chart.value;
  return (
    <section class="card details">
      <div class="tabs" role="tablist">
        {TABS.map((name) => (
          <button
            key={name}
            role="tab"
            aria-selected={name === tab}
            onClick={() => (openTab.value = name)}
          >
            {t.tabs[name]}
          </button>
        ))}
      </div>
      {entry && entry.id !== roomChart.value?.id && (
        <p class="row suggestion">
          <span class="lines">
            {t.playtest.showsOther(entry.revision, roomChart.value?.revision)}
          </span>
          <button onClick={backToRoom}>{t.playtest.followRoom}</button>
        </p>
      )}
      <div role="tabpanel">
        {tab === "library" && <LibraryPanel />}
        {tab !== "library" && entry === null && <p class="note">{t.noChart}</p>}
        {tab !== "library" && entry === undefined && <Pending fetched={chart} />}
        {tab === "findings" && entry && <ChartFindings entry={entry} />}
        {tab === "timing" && entry && <LagPanel entry={entry} game={game} />}
        {tab === "speed" && entry && <SpeedPlot entry={entry} game={game} />}
        {tab === "playtest" && entry && <PlaytestPanel entry={entry} game={game} />}
        {tab === "revisions" && entry && <RevisionsPanel entry={entry} game={game} />}
      </div>
    </section>
  );
}

function HostDesk(): VNode {
  const t = text.value;
  const game = useMemo(() => {
    const watched = new Game(room);
    watched.mode.value = "auto";
    watched.muted.value = true;
    return watched;
  }, []);
  const chart = useRoomChart();
  const hasChart = Boolean(room.timeline.value.segments.at(-1)?.chart);
  const sourcesComeFirst = needsSource.value || (server.value?.local && !hasChart);
  return (
    <main class="desk-grid">
      <div class="desk-top">
        {sourcesComeFirst && <Sources isFirstStep />}
        <Monitor game={game} entry={chart.value} />
        <RetestStatus onDone={showRetestResults} />
      </div>
      <aside>
        {!sourcesComeFirst && <Sources />}
        <Invitation />
        <Uploader />
        <section class="card">
          <h2>{t.players}</h2>
          {players().length === 0 && <p class="note">{t.nobodyYet}</p>}
          <Members withAway />
        </section>
        <SoundCard game={game} />
      </aside>
      <Tabs game={game} roomChart={chart} />
    </main>
  );
}

/** The host's screen. A guest gets the way in, and the upload box if uploads are open. */
export function Desk(): VNode {
  const facts = server.value;
  return (
    <div class="page desk">
      <PageHeader>
        <a class="button quiet" href={links.library}>
          {text.value.library}
        </a>
      </PageHeader>
      {facts?.host && <HostDesk />}
      {facts && !facts.host && (
        <main class="narrow">
          {facts.can_upload && <Uploader />}
          <LogIn />
        </main>
      )}
    </div>
  );
}
