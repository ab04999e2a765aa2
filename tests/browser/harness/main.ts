import { comparePositions } from "./compare_positions";
import { renderClicks } from "./render_clicks";
import { timeFrames } from "./time_frames";

const harness = { comparePositions, renderClicks, timeFrames };

declare global {
  interface Window {
    harness: typeof harness;
  }
}

window.harness = harness;
