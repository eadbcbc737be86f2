import { checkFloats } from '../recording/limits.ts';
import { damaged, type Message } from './message.ts';
import { FLOAT, type Protocol } from './protocols.ts';

/** The whole-number fields of the player's state that are kept, under the game's names. */
const INTEGERS = [
  'serverTime',
  'commandTime',
  'pmType',
  'pmFlags',
  'pmTime',
  'groundEntity',
  'movementDir',
  'speed',
  'gravity',
  'eFlags',
  'clientNum',
  'eventSequence',
  'event0',
  'event1',
  'damageEvent',
  'damageYaw',
  'damagePitch',
  'jumpPadEntity',
  // Only protocol 91 has these three.
  'forwardMove',
  'rightMove',
  'upMove',
  // One bit for each that the player holds.
  'powerups',
] as const;

/** The player's states, a column for each field. Vectors take three places a snapshot, and stats 16. */
export interface Snapshots extends Readonly<Record<(typeof INTEGERS)[number], Int32Array>> {
  readonly count: number;
  readonly origin: Float32Array;
  readonly velocity: Float32Array;
  /** Pitch, yaw and roll. */
  readonly viewAngles: Float32Array;
  readonly stats: Int16Array;
}

const ARRAY_LENGTH = 16;
export const STAT_COUNT: number = ARRAY_LENGTH;

// A state is a row of 32-bit slots: the integers, the bits of the floats, the stats, and one for all that we drop.
const SLOTS: readonly string[] = [...INTEGERS, ...'x y z velocityX velocityY velocityZ pitch yaw roll'.split(' ')];
const SERVER_TIME = SLOTS.indexOf('serverTime');
const CLIENT_NUM = SLOTS.indexOf('clientNum');
const POWERUPS = SLOTS.indexOf('powerups');
const VECTORS = INTEGERS.length;
const STATS = SLOTS.length;
const DROPPED = STATS + ARRAY_LENGTH;
const ROW = DROPPED + 1;

/** How many snapshots the game keeps as bases. */
const HELD = 32;
/** After the held rows: the base of a snapshot that has none. */
const ZERO_ROW = HELD * ROW;
const LONGEST_AREA_MASK = 32;

/** Decodes the player from each snapshot. Entities come after the player, and are never read. */
export class SnapshotReader {
  count = 0;
  private readonly capacity: number;
  private readonly widths: Int8Array;
  private readonly slots: Uint8Array;
  private readonly rows: Int32Array = new Int32Array(ZERO_ROW + ROW);
  /** The sequence number of each held row. */
  private readonly held: Float64Array = new Float64Array(HELD);
  private readonly integers: Int32Array;
  private readonly vectors: Int32Array;
  private readonly stats: Int16Array;

  constructor({ player }: Protocol, capacity: number) {
    this.capacity = capacity;
    this.widths = Int8Array.from(player, ([, width]) => width);
    this.slots = Uint8Array.from(player, ([name]) => (SLOTS.includes(name) ? SLOTS.indexOf(name) : DROPPED));
    this.integers = new Int32Array(INTEGERS.length * capacity);
    this.vectors = new Int32Array(9 * capacity);
    this.stats = new Int16Array(ARRAY_LENGTH * capacity);
    this.forget();
  }

  forget(): void {
    this.held.fill(Number.NaN);
  }

  /** Returns the client number of the player, or -1 if the snapshot's base is not held, as after lost packets. */
  read(message: Message, sequence: number): number {
    const { rows, held } = this;
    const serverTime = message.integer(32);
    const distance = message.byte();
    message.byte();
    const areaBytes = message.byte();
    if (areaBytes > LONGEST_AREA_MASK) throw damaged(`a snapshot has an area mask of ${areaBytes} bytes`);
    for (let n = 0; n < areaBytes; n++) message.byte();

    const baseIndex = (sequence - distance) & (HELD - 1);
    if (distance !== 0 && held[baseIndex] !== sequence - distance) return -1;
    const base = distance === 0 ? ZERO_ROW : baseIndex * ROW;
    const row = (sequence & (HELD - 1)) * ROW;
    rows.copyWithin(row, base, base + ROW);
    rows[row + SERVER_TIME] = serverTime;
    this.readFields(message, row);
    if (message.flag()) this.readArrays(message, row);
    message.checkEnd();
    held[sequence & (HELD - 1)] = sequence;
    this.append(row);
    return rows[row + CLIENT_NUM];
  }

  finish(): Snapshots {
    const { count, capacity } = this;
    const vector = (index: number, what: string): Float32Array => {
      const column = new Float32Array(this.vectors.buffer, 12 * index * capacity, 3 * count);
      checkFloats(column, 3, 'snapshot', what);
      return column;
    };
    const integers = INTEGERS.map((name, n) => [name, this.integers.subarray(n * capacity, n * capacity + count)]);
    return {
      ...Object.fromEntries(integers),
      count,
      origin: vector(0, 'origin'),
      velocity: vector(1, 'velocity'),
      viewAngles: vector(2, 'view angle'),
      stats: this.stats.subarray(0, ARRAY_LENGTH * count),
    };
  }

  private readFields(message: Message, row: number): void {
    const { rows, widths, slots } = this;
    const count = message.byte();
    if (count > widths.length) throw damaged(`a player has ${count} fields, not at most ${widths.length}`);
    for (let field = 0; field < count; field++) {
      if (!message.flag()) continue;
      const width = widths[field];
      rows[row + slots[field]] = width === FLOAT ? message.float() : message.integer(width);
    }
  }

  /** Stats, scores, ammunition and powerups. */
  private readArrays(message: Message, row: number): void {
    const { rows } = this;
    for (let array = 0; array < 4; array++) {
      if (!message.flag()) continue;
      for (let mask = message.integer(ARRAY_LENGTH); mask !== 0; mask &= mask - 1) {
        const bit = mask & -mask;
        const value = message.integer(array === 3 ? 32 : -16);
        if (array === 0) rows[row + STATS + 31 - Math.clz32(bit)] = value;
        else if (array === 3) rows[row + POWERUPS] = (rows[row + POWERUPS] & ~bit) | (value === 0 ? 0 : bit);
      }
    }
  }

  private append(row: number): void {
    const { rows, integers, vectors, stats, capacity } = this;
    const index = this.count++;
    for (let n = 0; n < VECTORS; n++) integers[n * capacity + index] = rows[row + n];
    for (let n = 0; n < 3; n++) {
      const at = 3 * (n * capacity + index);
      const from = row + VECTORS + 3 * n;
      vectors[at] = rows[from];
      vectors[at + 1] = rows[from + 1];
      vectors[at + 2] = rows[from + 2];
    }
    for (let n = 0; n < ARRAY_LENGTH; n++) stats[ARRAY_LENGTH * index + n] = rows[row + STATS + n];
  }
}
