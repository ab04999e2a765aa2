import type { ShaderEffect } from "../table/extra";
import type { UniformValues } from "./program";
import { PIXEL_SIZE_UNIFORM, TRIAL_UNIFORM } from "./translate";

export interface PassSetting {
  /** Chart seconds. */
  time: number;
  /** The canvas's px, also at a lower resolution, so that an effect keeps its size. */
  screenSize: [number, number];
  /** The px that are drawn. */
  targetSize: [number, number];
  isTrial: boolean;
}

export function uniformsOf(effect: ShaderEffect, pass: PassSetting): UniformValues {
  const { time, screenSize, targetSize } = pass;
  return (name) => {
    switch (name) {
      case "time":
        return [time];
      case "screenSize":
        return screenSize;
      // In Phira it is the play area's share of the screen.
      case "UVScale":
        return [1, 1];
      case PIXEL_SIZE_UNIFORM:
        return [screenSize[0] / targetSize[0], screenSize[1] / targetSize[1]];
      case TRIAL_UNIFORM:
        return [Number(pass.isTrial)];
      default:
        return (
          effect.variables.get(name)?.map((track) => track.at(time)) ??
          effect.shader.defaults.get(name)
        );
    }
  };
}
