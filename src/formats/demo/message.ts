import { WishdirError } from '../../errors.ts';
import { decodingTable, LONGEST_CODE } from './huffman.ts';

const TABLE = /* @__PURE__ */ decodingTable();
const TABLE_MASK = (1 << LONGEST_CODE) - 1;
/** One fetch gives at least this many bits, which is enough for two codes. */
const PEEKED_BITS = 25;
const PEEKED_MASK = (1 << PEEKED_BITS) - 1;
/** A float that is a small whole number is sent in this many bits, counted up from the lowest such number. */
const SMALL_FLOAT_BITS = 13;
const SMALL_FLOAT_BIAS = 4096;
const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);

/** The longest string of a gamestate, and so the longest config string. */
export const LONGEST_STRING = 8192;

export const SPARE_BYTES = 3;

export function damaged(cause: string): WishdirError {
  return new WishdirError('bad-file', cause);
}

/**
 * Reads the bits of one message after another, in place. Reading past a message's end is harmless and
 * is not checked value by value: call `checkEnd` before trusting what was read.
 */
export class Message {
  /** The bytes of the last string. */
  readonly text: Uint8Array = new Uint8Array(LONGEST_STRING);
  private readonly view: DataView;
  private readonly lastWord: number;
  private start = 0;
  private bit = 0;
  private endBit = 0;

  /** Bits are fetched a word at a time, so at least `SPARE_BYTES` must follow the last message. */
  constructor(view: DataView) {
    this.view = view;
    this.lastWord = view.byteLength - 4;
  }

  open(start: number, length: number): void {
    this.start = start;
    this.bit = 0;
    this.endBit = 8 * length;
  }

  checkEnd(): void {
    if (this.bit > this.endBit) throw damaged('it ends in the middle of a value');
  }

  flag(): boolean {
    return (this.peek(this.bit++) & 1) !== 0;
  }

  /** Reads up to `count` flags, and stops after the first that is set. Returns how many were clear. */
  clearFlags(count: number): number {
    for (let passed = 0; passed < count; passed += PEEKED_BITS) {
      const bits = this.peek(this.bit + passed) & PEEKED_MASK;
      if (bits === 0) continue;
      const clear = passed + 31 - Math.clz32(bits & -bits);
      if (clear >= count) break;
      this.bit += clear + 1;
      return clear;
    }
    this.bit += count;
    return count;
  }

  byte(): number {
    const entry = TABLE[this.peek(this.bit) & TABLE_MASK];
    this.bit += entry >> 8;
    return entry & 0xff;
  }

  /** Two bytes, from one fetch. */
  short(): number {
    const bits = this.peek(this.bit);
    const low = TABLE[bits & TABLE_MASK];
    const high = TABLE[(bits >> (low >> 8)) & TABLE_MASK];
    this.bit += (low >> 8) + (high >> 8);
    return (low & 0xff) | ((high & 0xff) << 8);
  }

  long(): number {
    return this.short() | (this.short() << 16);
  }

  /** A negative width means a signed value. So is one of 32 bits. */
  integer(width: number): number {
    if (width === 32) return this.long();
    const bits = width < 0 ? -width : width;
    // What does not fill a byte comes first, and is not coded.
    let shift = bits & 7;
    let value = this.peek(this.bit) & ((1 << shift) - 1);
    this.bit += shift;
    for (; shift < bits; shift += 8) value |= this.byte() << shift;
    return width < 0 ? (value << (32 - bits)) >> (32 - bits) : value;
  }

  /** A float, as its 32 bits. */
  float(): number {
    if (this.flag()) return this.long();
    asFloat[0] = this.integer(SMALL_FLOAT_BITS) - SMALL_FLOAT_BIAS;
    return asBits[0];
  }

  /** Reads a string into `text`, and returns its length. */
  string(): number {
    for (let length = 0; length < LONGEST_STRING; length++) {
      const byte = this.byte();
      if (byte === 0) return length;
      this.text[length] = byte;
    }
    throw damaged(`a string is over ${LONGEST_STRING} bytes long`);
  }

  private peek(bit: number): number {
    return this.view.getInt32(Math.min(this.start + (bit >> 3), this.lastWord), true) >> (bit & 7);
  }
}
