// This folder is the twin of common/time. tests/vectors/time.json holds the two together.

/** The seconds that one frame took. */
export interface FrameDelta {
  /** For menus, countdowns and spinners, which move during a pause. */
  unscaled: number;
  /** For game logic. */
  scaled: number;
}

const isNonNegative = (value: number): boolean => Number.isFinite(value) && value >= 0;

/** Turns real time into game time on one device. */
export class TimeService {
  /** A switch of its own, so that the scale survives a pause. */
  paused = false;
  private scale = 1;
  private unscaled = 0;
  private scaled = 0;

  get timeScale(): number {
    return this.scale;
  }
  get unscaledElapsed(): number {
    return this.unscaled;
  }
  get scaledElapsed(): number {
    return this.scaled;
  }

  /** 0.25 is slow motion and 0 freezes. A negative, infinite or NaN scale is refused. */
  setTimeScale(scale: number): boolean {
    if (isNonNegative(scale)) this.scale = scale;
    return isNonNegative(scale);
  }

  /** Advances both clocks. A negative, infinite or NaN `realDt` is refused and changes nothing. */
  update(realDt: number): FrameDelta | undefined {
    if (!isNonNegative(realDt)) return undefined;
    const delta = { unscaled: realDt, scaled: this.paused ? 0 : realDt * this.scale };
    this.unscaled += delta.unscaled;
    this.scaled += delta.scaled;
    return delta;
  }

  /** As update(), but scaled time becomes `position`, so that no rounding error adds up. */
  follow(realDt: number, position: number): FrameDelta | undefined {
    if (!isNonNegative(realDt) || !Number.isFinite(position)) return undefined;
    const delta = { unscaled: realDt, scaled: position - this.scaled };
    this.unscaled += realDt;
    this.scaled = position;
    return delta;
  }
}
