import type { Fingers } from "../judge/fingers";
import type { Judge, Moment } from "../judge/judge";
import type { Preset } from "../judge/rules";
import type { Point, Scene } from "../scene/scene";
import type { Piece } from "./piece";
import { Take } from "./take";

export interface TapeListener {
  /** Asked before each piece, and while it is played. */
  isRecording(): boolean;
  newPieceId(): string;
  onPiece(piece: Piece): void;
}

/** Stands between a player and a judge, and cuts what passes into the pieces of a replay. */
export class Tape {
  private take: Take | undefined;

  constructor(
    private readonly judge: Judge,
    private readonly scene: Scene,
    private readonly fingers: Fingers,
    private readonly preset: Preset,
    private readonly listener: TapeListener,
  ) {}

  /** Judge.advance(). One must come before each press or swipe, at its moment. */
  advance(moment: Moment): void {
    const { judge } = this;
    if (!this.listener.isRecording()) this.take = undefined;
    else if (!this.take?.reaches(moment)) {
      this.cut();
      this.take = new Take(judge, this.scene, this.fingers, this.preset, moment);
    }
    const { changes } = judge;
    judge.advance(moment);
    this.take?.noteLook(moment, judge.changes !== changes);
  }

  press(id: string, point: Point | undefined, moment: Moment): void {
    this.judge.press(point, moment);
    this.take?.noteInput("press", id, moment);
  }

  swipe(id: string, point: Point, moment: Moment): void {
    const { changes } = this.judge;
    this.judge.swipe(point, moment);
    if (this.judge.changes !== changes) this.take?.noteInput("swipe", id, moment);
  }

  skipTo(moment: Moment): void {
    this.cut();
    this.judge.skipTo(moment);
  }

  /** Ends the piece that is being played, if there is one. */
  cut(): void {
    const piece = this.take?.finish(this.listener.newPieceId());
    this.take = undefined;
    if (piece) this.listener.onPiece(piece);
  }
}
