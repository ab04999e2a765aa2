import { Column } from "./column";
import { CurveReader, tidy } from "./curve_reader";
import type { Track } from "./curves";
import { LEFT_OUT_FEATURES, NOTE_KINDS, UI_PARTS } from "./table";
import type { Lane, Line, Note, NoteStyle, Table } from "./table";

/** Changes together with common/derive/player/player_table.hpp. */
const TABLE_VERSION = 1;
const SAME_TIME_SECONDS = 1e-6;

const hasBit = (bits: number, place: number): boolean => ((bits >> place) & 1) === 1;
/** The table writes an optional whole number as 0, or as one more. */
const optional = (code: number): number | undefined => (code === 0 ? undefined : code - 1);

class TableReader {
  private readonly layout: Column;
  private readonly noteKinds: Column;
  private readonly noteTimes: Column;
  private readonly notePlaces: Column;
  private readonly noteStyles: Column;
  private readonly curves: CurveReader;
  private readonly notes: Note[] = [];
  private hitsounds: string[] = [];

  constructor(table: Column) {
    this.layout = table.column();
    this.noteKinds = table.column();
    this.noteTimes = table.column();
    this.notePlaces = table.column();
    this.noteStyles = table.column();
    this.curves = new CurveReader(table);
  }

  table(): Table {
    const { layout, notes } = this;
    const offsetSeconds = layout.number();
    const aspectRatio = layout.number();
    const backgroundDim = layout.number();
    const features = layout.whole();
    const hitsounds = (this.hitsounds = layout.list(() => layout.text()));
    const lines = layout.list((index) => this.line(index));
    const byTime = [...notes].sort((a, b) => a.time - b.time);
    for (let i = 1; i < byTime.length; i++) {
      if (byTime[i].time - byTime[i - 1].time > SAME_TIME_SECONDS) continue;
      byTime[i].highlighted = byTime[i - 1].highlighted = true;
    }
    return {
      offsetSeconds,
      aspectRatio,
      backgroundDim,
      leftOut: LEFT_OUT_FEATURES.filter((_, place) => hasBit(features, place)),
      hitsounds,
      lines,
      notes,
      realNotes: byTime.filter((note) => !note.fake),
    };
  }

  private line(index: number): Line {
    const { layout, curves } = this;
    const layers = (): Track[] => layout.list(() => curves.track());
    const flags = layout.whole();
    return {
      index,
      rotatesWithFather: hasBit(flags, 0),
      covers: hasBit(flags, 1),
      isGif: hasBit(flags, 2),
      father: optional(layout.whole()),
      attachedUi: UI_PARTS[layout.whole() - 1],
      zOrder: layout.number(),
      texture: layout.text(),
      anchor: [layout.number(), layout.number()],
      x: layers(),
      y: layers(),
      angle: layers(),
      alpha: layers(),
      scaleX: curves.track(),
      scaleY: curves.track(),
      color: [curves.track(), curves.track(), curves.track()],
      gifShare: curves.track(),
      gifIsSteered: curves.track(),
      texts: layout.list(() => [layout.text(), layout.text()]),
      textIndex: curves.track(),
      textProgress: curves.track(),
      lookaheadRuler: hasBit(flags, 3) ? curves.cubics() : undefined,
      lane: this.lane(index),
    };
  }

  private lane(line: number): Lane | undefined {
    const { curves } = this;
    const count = this.layout.whole();
    if (count === 0) return undefined;
    const lane: Lane = {
      floor: curves.cubics(),
      incline: curves.track(),
      alphaControl: curves.track(),
      posControl: curves.track(),
      sizeControl: curves.track(),
      yControl: curves.track(),
      notes: [],
    };
    for (let index = 0, clock = 0; index < count; index++) {
      const bits = this.noteKinds.whole();
      const kind = NOTE_KINDS[bits & 3];
      clock = curves.time(this.noteTimes, clock);
      const end = kind === "hold" ? curves.time(this.noteTimes, clock) : clock;
      const note: Note = {
        id: this.notes.length,
        line,
        index,
        kind,
        time: tidy(clock),
        endTime: tidy(end),
        floor: lane.floor.at(clock),
        endFloor: lane.floor.at(end),
        x: this.notePlaces.number(),
        above: hasBit(bits, 2),
        fake: hasBit(bits, 3),
        highlighted: false,
        style: hasBit(bits, 4) ? this.style() : lane.notes[index - 1].style,
      };
      lane.notes.push(note);
      this.notes.push(note);
    }
    return lane;
  }

  private style(): NoteStyle {
    const column = this.noteStyles;
    return {
      yOffset: column.number(),
      speed: column.number(),
      visibleSeconds: column.number(),
      size: column.number(),
      alpha: column.number(),
      judgeArea: column.number(),
      tint: optional(column.whole()),
      effectTint: optional(column.whole()),
      hitsound: this.hitsounds[column.whole() - 1],
    };
  }
}

/** Throws a RangeError unless the bytes are a whole table of this version. */
export function readTable(bytes: Uint8Array): Table {
  const table = new Column(bytes);
  if (table.text() !== "chartd player table" || table.whole() !== TABLE_VERSION) {
    throw new RangeError("the table is of another version");
  }
  return new TableReader(table).table();
}
