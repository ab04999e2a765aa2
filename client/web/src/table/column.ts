const RAW_DOUBLE = 15;
const POWERS_OF_TEN = Array.from({ length: RAW_DOUBLE }, (_, i) => Number(`1e${i}`));
const utf8 = new TextDecoder();

/** Reads what common/derive/player/column.hpp writes. Reading past the end throws a RangeError. */
export class Column {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  whole(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new RangeError("the table is cut short");
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  number(): number {
    const code = this.whole();
    const decimals = code % 16;
    if (decimals === RAW_DOUBLE) {
      const raw = this.take(8);
      return new DataView(raw.buffer, raw.byteOffset).getFloat64(0, true);
    }
    const folded = (code - decimals) / 16;
    return (folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2) / POWERS_OF_TEN[decimals];
  }

  text(): string {
    return utf8.decode(this.take(this.whole()));
  }

  /** A column inside this one. */
  column(): Column {
    return new Column(this.take(this.whole()));
  }

  list<T>(read: (index: number) => T): T[] {
    const items: T[] = [];
    for (let i = 0, count = this.whole(); i < count; i++) items.push(read(i));
    return items;
  }

  private take(length: number): Uint8Array {
    if (this.at + length > this.bytes.length) throw new RangeError("the table is cut short");
    return this.bytes.subarray(this.at, (this.at += length));
  }
}
