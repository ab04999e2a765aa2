import { useComputed } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { LevelBadge, RevisionBadge } from "../parts/chart_badges";
import { CoverPlate } from "../parts/cover";
import { Icon, IconButton } from "../parts/icon";
import { links } from "../route";
import { openSettings } from "../settings/settings_dialog";
import { ChartStatus } from "./chart_status";
import { Notices } from "./notices";
import { LastChange, PauseClock } from "./steering";

async function toggleFullScreen(): Promise<void> {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen({ navigationUI: "hide" });
  await (screen.orientation as { lock?: (way: string) => Promise<void> }).lock?.("landscape");
}

interface Props {
  game: Game;
  roomFailure: unknown;
  status: ComponentChildren;
  footer: ComponentChildren;
  children: ComponentChildren;
}

/** The lobby and the pause menu. Past the start the chart shows through, so that a seek can be aimed. */
export function Menu({ game, roomFailure, status, footer, children }: Props): VNode {
  const t = text.value;
  const entry = game.chart.value?.entry;
  const isAtStart = useComputed(() => game.readout.position.value === 0);
  return (
    <section class={isAtStart.value ? "menu at-start" : "menu"} aria-label={t.menu}>
      <header>
        <a
          class="button round"
          href={links.library}
          aria-label={t.backToLibrary}
          title={t.backToLibrary}
        >
          <Icon name="back" />
        </a>
        {entry && (
          <>
            <h1>{entry.name || t.untitled}</h1>
            <LevelBadge level={entry.level} />
            <RevisionBadge entry={entry} />
          </>
        )}
        <span class="spacer" />
        {status}
        {document.fullscreenEnabled && (
          <IconButton
            icon="expand"
            label={t.fullScreen}
            // A desktop has no orientation to lock, and is in full screen by then.
            onClick={() => void toggleFullScreen().catch(() => undefined)}
          />
        )}
        <IconButton icon="sliders" label={t.settings} onClick={openSettings} />
      </header>
      <div class="middle">
        {entry && isAtStart.value && <CoverPlate entry={entry} />}
        <div class="choices">
          <ChartStatus game={game} roomFailure={roomFailure} />
          {entry && (
            <>
              <Notices game={game} />
              <PauseClock game={game} />
              <LastChange game={game} />
              {children}
              <p class="hint upright-only">{t.turnSideways}</p>
              <p class="hint keyboard-only">{t.keyboardHint}</p>
            </>
          )}
        </div>
      </div>
      {entry && footer}
    </section>
  );
}
