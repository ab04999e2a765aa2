import type { Table } from "../table/table";

export interface Size {
  width: number;
  height: number;
}

/** The part of a screen that a chart is played in. It lies in the screen's middle. */
export function playAreaIn(screen: Size, { aspectRatio, forcesAspectRatio }: Table): Size {
  const forcedHeight = Math.round(screen.width / aspectRatio);
  return {
    width: Math.min(screen.width, Math.round(screen.height * aspectRatio)),
    height: forcesAspectRatio ? Math.min(screen.height, forcedHeight) : screen.height,
  };
}
