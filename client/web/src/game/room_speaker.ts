import type { Playback } from "../room/playback";
import { segmentAt } from "../time/timeline";
import type { ChartFeed } from "./chart_feed";
import type { LoadedChart } from "./chart_loader";
import { SOUND_INTERVAL_MS, Soundtrack } from "./soundtrack";

/**
 * Plays a room's music for everyone, with no hit sounds. It needs no frames, so it goes on in a
 * hidden tab. Returns a function that stops it.
 */
export function startRoomSpeaker(playback: Playback, feed: ChartFeed): () => void {
  // The desk's own game says so if the sound cannot be stretched.
  const soundtrack = new Soundtrack(playback, () => undefined);
  let chart: LoadedChart | undefined;
  const update = (): void => {
    const atUs = playback.clockUs(performance.now());
    const next = feed.chart.peek();
    const due = atUs === undefined ? undefined : segmentAt(playback.timeline.peek(), atUs).chart;
    if (next?.entry.id === (due ?? undefined)) chart = next;
    soundtrack.update(chart && { chart, withMusic: true, autoplay: false });
  };
  const timer = setInterval(update, SOUND_INTERVAL_MS);
  // The timers of a hidden tab crawl until it makes a sound, but its messages arrive at once.
  const stopFollowing = playback.timeline.subscribe(update);
  return () => {
    clearInterval(timer);
    stopFollowing();
    soundtrack.dispose();
  };
}
