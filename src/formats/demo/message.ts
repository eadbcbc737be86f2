import { WishdirError } from '../../errors.ts';
import { decodingTable, LONGEST_CODE } from './huffman.ts';

const TABLE = /* @__PURE__ */ decodingTable();
const TABLE_MASK = (1 << LONGEST_CODE) - 1;
/** A float that is a small whole number is sent in this many bits, counted up from the lowest such number. */
const SMALL_FLOAT_BITS = 13;
const SMALL_FLOAT_BIAS = 4096;
const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);

/** The longest string of a gamestate, and so the longest config string. */
export const LONGEST_STRING = 8192;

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
  private readonly bytes: Uint8Array;
  private start = 0;
  private bit = 0;
  private endBit = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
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
    const bit = this.bit++;
    return ((this.bytes[this.start + (bit >> 3)] >> (bit & 7)) & 1) !== 0;
  }

  byte(): number {
    const entry = TABLE[this.peek() & TABLE_MASK];
    this.bit += entry >> 8;
    return entry & 0xff;
  }

  /** A negative width means a signed value. So is one of 32 bits. */
  integer(width: number): number {
    const bits = width < 0 ? -width : width;
    const raw = bits & 7;
    let value = raw === 0 ? 0 : this.peek() & ((1 << raw) - 1);
    this.bit += raw;
    for (let shift = raw; shift < bits; shift += 8) value |= this.byte() << shift;
    return width < 0 ? (value << (32 - bits)) >> (32 - bits) : value;
  }

  /** A float, as its 32 bits. */
  float(): number {
    if (this.flag()) return this.integer(32);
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

  /** At least the next 17 bits. */
  private peek(): number {
    const { bytes, bit } = this;
    const at = this.start + (bit >> 3);
    return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16)) >> (bit & 7);
  }
}
