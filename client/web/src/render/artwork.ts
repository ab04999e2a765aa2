import { NoteIndex } from "../scene/note_index";
import { Scene } from "../scene/scene";
import type { Table } from "../table/table";
import type { Artwork } from "./view";

export function arrangeArtwork(
  table: Table,
  textures: Artwork["textures"],
  backdrop: Artwork["backdrop"],
  fonts: Artwork["fonts"] = new Map(),
): Artwork {
  const lines = [...table.lines].sort((a, b) => a.zOrder - b.zOrder);
  const lanes = lines.flatMap((line) =>
    line.lane ? [{ line, index: new NoteIndex(line.lane) }] : [],
  );
  return { scene: new Scene(table), lines, lanes, textures, fonts, backdrop };
}
