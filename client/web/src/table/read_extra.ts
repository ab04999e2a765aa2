import type { Column } from "./column";
import { CurveReader, roundedTime } from "./curve_reader";
import { type Extra, type Shader, type ShaderEffect, type Video, VIDEO_SCALES } from "./extra";

/** Reads what common/derive/player/extra_column.hpp writes, in the same order. */
export function readExtra(column: Column): Extra {
  const layout = column.column();
  const curves = new CurveReader(column);
  const byName = <T>(readComponent: () => T): Map<string, T[]> =>
    new Map(layout.list(() => [layout.text(), layout.list(readComponent)]));

  const shaders = layout.list((): Shader => ({
    name: layout.text(),
    isPreset: layout.integer() === 1,
    source: layout.text(),
    defaults: byName(() => layout.number()),
  }));
  const effects = layout.list((): ShaderEffect => ({
    start: roundedTime(layout.number()),
    end: roundedTime(layout.number()),
    shader: shaders[layout.integer()],
    isGlobal: layout.integer() === 1,
    variables: byName(() => curves.track()),
  }));
  const videos = layout.list((): Video => ({
    file: layout.text(),
    start: roundedTime(layout.number()),
    scale: VIDEO_SCALES[layout.integer()],
    line: layout.optionalInteger(),
    alpha: curves.track(),
    dim: curves.track(),
  }));
  return { effects, videos, unusable: layout.list(() => layout.text()) };
}
