import { Column } from "./column";
import { CurveReader, roundedTime } from "./curve_reader";
import type { Track } from "./curves";
import type { Extra } from "./extra";
import { readExtra } from "./read_extra";
import { NOTE_KINDS, UI_PARTS } from "./table";
import type { Lane, Line, Note, NoteStyle, Table } from "./table";

/** Changes together with common/derive/player/player_table.hpp. */
const TABLE_VERSION = 2;
const SAME_TIME_SECONDS = 1e-6;

// The places of the bits in a line's flags, and in a note's.
const LINE_BITS = { rotatesWithFather: 0, covers: 1, isGif: 2, hasLookahead: 3 };
const NOTE_BITS = { above: 2, fake: 3, hasNewStyle: 4 };
const NOTE_KIND_MASK = 0b11;

const hasBit = (bits: number, place: number): boolean => ((bits >> place) & 1) === 1;

class TableReader {
  private readonly layout: Column;
  private readonly noteKinds: Column;
  private readonly noteTimes: Column;
  private readonly notePlaces: Column;
  private readonly noteStyles: Column;
  private readonly curves: CurveReader;
  private readonly extra: Extra;
  private readonly notes: Note[] = [];
  private hitsounds: string[] = [];
  private fonts: string[] = [];

  constructor(table: Column) {
    this.layout = table.column();
    this.noteKinds = table.column();
    this.noteTimes = table.column();
    this.notePlaces = table.column();
    this.noteStyles = table.column();
    this.curves = new CurveReader(table);
    this.extra = readExtra(table.column());
  }

  table(): Table {
    const { layout, notes } = this;
    const offsetSeconds = layout.number();
    const aspectRatio = layout.number();
    const forcesAspectRatio = layout.integer() === 1;
    const lineLength = layout.number();
    const backgroundDim = layout.number();
    const hasPaint = layout.integer() === 1;
    this.hitsounds = layout.list(() => layout.text());
    this.fonts = layout.list(() => layout.text());
    const lines = layout.list((index) => this.line(index));
    const byTime = [...notes].sort((a, b) => a.time - b.time);
    for (let i = 1; i < byTime.length; i++) {
      if (byTime[i].time - byTime[i - 1].time > SAME_TIME_SECONDS) continue;
      byTime[i - 1].highlighted = true;
      byTime[i].highlighted = true;
    }
    return {
      offsetSeconds,
      aspectRatio,
      forcesAspectRatio,
      lineLength,
      backgroundDim,
      hasPaint,
      extra: this.extra,
      hitsounds: this.hitsounds,
      fonts: this.fonts,
      lines,
      notes,
      realNotes: byTime.filter((note) => !note.fake),
    };
  }

  private line(index: number): Line {
    const { layout, curves } = this;
    const layers = (): Track[] => layout.list(() => curves.track());
    const flags = layout.integer();
    return {
      index,
      rotatesWithFather: hasBit(flags, LINE_BITS.rotatesWithFather),
      covers: hasBit(flags, LINE_BITS.covers),
      isGif: hasBit(flags, LINE_BITS.isGif),
      father: layout.optionalInteger(),
      attachedUi: UI_PARTS[layout.integer() - 1],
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
      gifRunsFrom: curves.track(),
      texts: layout.list(() => ({
        start: layout.text(),
        end: layout.text(),
        font: this.fonts[layout.integer() - 1] ?? "",
      })),
      textIndex: curves.track(),
      textProgress: curves.track(),
      lookaheadBeats: hasBit(flags, LINE_BITS.hasLookahead) ? curves.cubics() : undefined,
      lane: this.lane(index),
    };
  }

  private lane(line: number): Lane | undefined {
    const { curves } = this;
    const count = this.layout.integer();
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
      const bits = this.noteKinds.integer();
      const kind = NOTE_KINDS[bits & NOTE_KIND_MASK];
      clock = curves.time(this.noteTimes, clock);
      const end = kind === "hold" ? curves.time(this.noteTimes, clock) : clock;
      const note: Note = {
        id: this.notes.length,
        line,
        index,
        kind,
        time: roundedTime(clock),
        endTime: roundedTime(end),
        floor: lane.floor.at(clock),
        endFloor: lane.floor.at(end),
        x: this.notePlaces.number(),
        above: hasBit(bits, NOTE_BITS.above),
        fake: hasBit(bits, NOTE_BITS.fake),
        highlighted: false,
        style: hasBit(bits, NOTE_BITS.hasNewStyle) ? this.style() : lane.notes[index - 1].style,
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
      tint: column.optionalInteger(),
      effectTint: column.optionalInteger(),
      hitsound: this.hitsounds[column.integer() - 1],
    };
  }
}

/** Throws a RangeError unless the bytes are a whole table of this version. */
export function readTable(bytes: Uint8Array): Table {
  const table = new Column(bytes);
  if (table.text() !== "chartd player table" || table.integer() !== TABLE_VERSION) {
    throw new RangeError("the table is of another version");
  }
  return new TableReader(table).table();
}
