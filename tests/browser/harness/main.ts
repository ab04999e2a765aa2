import { comparePositions } from "./compare_positions";
import { drawFrames } from "./draw_frames";
import { renderClicks } from "./render_clicks";
import { timeFrames } from "./time_frames";

const harness = { comparePositions, drawFrames, renderClicks, timeFrames };

declare global {
  interface Window {
    harness: typeof harness;
  }
}

window.harness = harness;
