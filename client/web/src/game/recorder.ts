import { chartPath } from "../api/charts";
import { randomId } from "../api/http";
import { postReliably } from "../api/outbox";
import type { RequestBody } from "../api/schema";
import type { Verdict } from "../judge/judge";
import { settings } from "../settings";

const SEND_AFTER_MS = 1500;
const NOTES_IN_A_REQUEST = 500;

/** Sends each note's grade to the server, for the charter's heat map. */
export class Recorder {
  private run = { id: "", chart: "", hasPlayer: false };
  private verdicts: Verdict[] = [];
  private timer: number | undefined;

  begin(chart: string): void {
    this.flush();
    this.verdicts = [];
    this.run = { id: randomId(), chart, hasPlayer: false };
  }

  /** Nothing is sent of a pass that nobody touched: a phone on the table misses every note. */
  confirmPlayer(): void {
    this.run.hasPlayer = true;
  }

  add(verdict: Verdict): void {
    this.verdicts.push(verdict);
    this.timer ??= window.setTimeout(() => this.flush(), SEND_AFTER_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    while (this.run.hasPlayer && this.verdicts.length > 0) {
      const notes = this.verdicts
        .splice(0, NOTES_IN_A_REQUEST)
        .map(({ note, grade, error, rate }) => ({
          line: note.line,
          note: note.index,
          grade,
          error_ms: error === undefined ? null : Number((error * 1000).toFixed(1)),
          rate,
        }));
      const body: RequestBody<"post", "/api/v1/charts/{id}/results"> = {
        run: this.run.id,
        player: settings.name.peek(),
        notes,
      };
      // A refusal, as for a chart that was deleted, is nothing that a player can mend.
      postReliably(`${chartPath(this.run.chart)}/results`, body).catch(console.warn);
    }
  }
}
