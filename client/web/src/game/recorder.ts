import type { RequestBody } from "../api/schema";
import type { PlayedNote, Run, UnsentPiece } from "./run";

const NOTES_IN_A_REQUEST = 500;

export type Results = Omit<RequestBody<"post", "/api/v1/charts/{id}/results">, "player">;

/** Sends a run's grades to the server, for the charter's heat map. */
export class Recorder {
  private readonly posted = new WeakSet<PlayedNote>();

  /** `post` resolves once the server has the results. */
  constructor(private readonly post: (chart: string, results: Results) => Promise<void>) {}

  /** Nothing is sent of a run that nobody touched: a phone on the table misses every note. */
  send(chart: string, run: Run): void {
    if (!run.isTouched) return;
    const unsent = run.verdicts.filter((verdict) => verdict.isUnsent && !this.posted.has(verdict));
    while (unsent.length > 0) {
      const verdicts = unsent.splice(0, NOTES_IN_A_REQUEST);
      for (const verdict of verdicts) this.posted.add(verdict);
      const notes = verdicts.map(({ note, grade, error, rate }) => ({
        line: note.line,
        note: note.index,
        grade,
        error_ms: error === undefined ? null : Number((error * 1000).toFixed(1)),
        rate,
      }));
      // Until then they stay unsent in the saved run, so that a reload sends them again.
      const markSent = (): void => {
        for (const verdict of verdicts) verdict.isUnsent = false;
      };
      // A refusal, as for a chart that was deleted, is nothing that a player can mend.
      this.post(chart, { run: run.id, notes }).then(markSent, console.warn);
    }
  }
}

export type Replay = Omit<RequestBody<"post", "/api/v1/charts/{id}/replays">, "player">;

/** Sends the pieces of a run's replay, on the same terms as its grades. */
export class ReplaySender {
  private readonly posted = new WeakSet<UnsentPiece>();

  /** `post` settles once the server has answered for good. */
  constructor(private readonly post: (chart: string, replay: Replay) => Promise<void>) {}

  send(chart: string, run: Run): void {
    if (!run.isTouched) return;
    for (const unsent of run.replay) {
      if (!unsent.piece || this.posted.has(unsent)) continue;
      this.posted.add(unsent);
      void this.post(chart, { run: run.id, pieces: [unsent.piece] })
        .catch(console.warn)
        .then(() => (unsent.piece = undefined));
    }
  }
}
