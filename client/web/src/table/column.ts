// An integer takes seven bits of each byte, the lowest first. The top bit says that more follow.
const INTEGER_BASE = 128;
// A number is the integer 16 × digits + decimals. Or decimals is RAW_DOUBLE, and a double follows.
const DECIMALS_BASE = 16;
const RAW_DOUBLE = 15;
const POWERS_OF_TEN = Array.from({ length: RAW_DOUBLE }, (_, i) => Number(`1e${i}`));
const utf8 = new TextDecoder();

/** Reads what common/derive/player/column.hpp writes. Reading past the end throws a RangeError. */
export class Column {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  integer(): number {
    let value = 0;
    for (let scale = 1; ; scale *= INTEGER_BASE) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new RangeError("the table is cut short");
      value += (byte % INTEGER_BASE) * scale;
      if (byte < INTEGER_BASE) return value;
    }
  }

  /** It is written as 0 for none, and otherwise as the integer plus 1. */
  optionalInteger(): number | undefined {
    const code = this.integer();
    return code === 0 ? undefined : code - 1;
  }

  number(): number {
    const code = this.integer();
    const decimals = code % DECIMALS_BASE;
    if (decimals === RAW_DOUBLE) {
      const raw = this.take(Float64Array.BYTES_PER_ELEMENT);
      return new DataView(raw.buffer, raw.byteOffset).getFloat64(0, true);
    }
    // Zigzag encoding: 0, 1, 2, 3, 4 stand for 0, −1, 1, −2, 2.
    const zigzag = (code - decimals) / DECIMALS_BASE;
    const digits = zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
    return digits / POWERS_OF_TEN[decimals];
  }

  text(): string {
    return utf8.decode(this.take(this.integer()));
  }

  /** A column inside this one. */
  column(): Column {
    return new Column(this.take(this.integer()));
  }

  list<T>(read: (index: number) => T): T[] {
    const items: T[] = [];
    for (let i = 0, count = this.integer(); i < count; i++) items.push(read(i));
    return items;
  }

  private take(length: number): Uint8Array {
    if (this.at + length > this.bytes.length) throw new RangeError("the table is cut short");
    const start = this.at;
    this.at += length;
    return this.bytes.subarray(start, this.at);
  }
}
