import type { VNode } from "preact";
import type { Game } from "../../game/game";
import { text } from "../../text/text";
import { Emblem } from "../parts/emblem";
import { Failure } from "../parts/failure";
import { useLanguageChange } from "../use_language_change";

interface Props {
  game: Game;
  /** Why the game's room cannot be reached, if it cannot. */
  roomFailure?: unknown;
  /** What to say while there is no chart, if not that the host is awaited. */
  withoutChart?: string;
}

/** Why there is no picture yet, or that a newer one or the music is on its way. */
export function ChartStatus({ game, roomFailure, withoutChart }: Props): VNode | null {
  const t = text.value;
  const loading = game.feed.loading.value;
  useLanguageChange(() => {
    if (loading.state === "failed") game.feed.retry();
  });
  if (roomFailure !== undefined) return <Failure failure={roomFailure} />;
  if (game.cannotDraw.value) {
    return (
      <p class="failure" role="alert">
        {t.noWebGl}
      </p>
    );
  }
  switch (loading.state) {
    case "done":
      return null;
    case "failed":
      return <Failure failure={loading.failure} onRetry={() => game.feed.retry()} />;
    case "none": {
      const hasHeard = game.playback.timeline.value.epoch !== "";
      return (
        <p class="loading">
          <Emblem /> {hasHeard ? (withoutChart ?? t.waitingForChart) : t.loading}
        </p>
      );
    }
    case "loading": {
      const bar = <progress aria-label={t.loading} value={loading.share} />;
      if (game.chart.value && !game.feed.isReady.value) {
        return (
          <p class="loading-music" role="status">
            {t.loadingMusic} {bar}
          </p>
        );
      }
      if (game.chart.value) return <p class="reloading">{bar}</p>;
      return (
        <p class="loading">
          <Emblem /> {t.loading} {bar}
        </p>
      );
    }
  }
}
