// Version 1 holds origins, angles and buttons. All else is worked out from those.

import type { Readable } from '../recording/limits.ts';
import { type ReplayHeader, writtenBy } from './header.ts';
import { emptyRecords, Flag, FULL_KEY, LONGEST_NUDGE, MoveType, type Records, travel } from './records.ts';

const RECORD_SIZE = 28;
const ANGLES = 12;
const BUTTONS = 20;
const ENTITY_FLAGS = 24;

/** The engine's button bits, and our flags for them. */
const BUTTON_FLAGS = [
  [1 << 1, Flag.jump],
  [1 << 2, Flag.duck],
  [1 << 3, Flag.forward],
  [1 << 4, Flag.back],
  [3 << 7, Flag.turnBinds],
  [1 << 9, Flag.left],
  [1 << 10, Flag.right],
  [1 << 17, Flag.walk],
];
/** The entity's two lowest flags, on ground and ducked, sit this much higher among ours. */
const ENTITY_SHIFT = 18;

const GRAVITY = 800;
/** A duck in the air lifts the feet by this much, and standing up lowers them. */
const DUCK_LIFT = 9;
/** One tick at the top speed of 3,500 along each axis. */
const LONGEST_STEP = 48;

export function countVersion1(view: DataView, { declared, size }: ReplayHeader): Readable {
  return { count: Math.min(declared, Math.floor((view.byteLength - size) / RECORD_SIZE)) };
}

export function readVersion1(view: DataView, header: ReplayHeader, count: number): Records {
  const records = emptyRecords(count);
  const { origin, viewAngles, move, flags } = records;
  // Before 2.0.0 a record was taken ahead of its command, so its buttons belong with the next one.
  const lag = writtenBy(header, '0.0.0', '2.0.0') ? 1 : 0;

  for (let index = 0; index < count; index++) {
    const at = header.size + index * RECORD_SIZE;
    for (let axis = 0; axis < 3; axis++) origin[3 * index + axis] = view.getFloat32(at + 4 * axis, true);
    viewAngles[3 * index] = view.getFloat32(at + ANGLES, true);
    viewAngles[3 * index + 1] = view.getFloat32(at + ANGLES + 4, true);
    const buttons = index < lag ? 0 : view.getInt32(at - lag * RECORD_SIZE + BUTTONS, true);
    let bits = MoveType.walk | ((view.getInt32(at + ENTITY_FLAGS, true) & 3) << ENTITY_SHIFT);
    for (const pair of BUTTON_FLAGS) if (buttons & pair[0]) bits |= pair[1];
    flags[index] = bits;
    move[3 * index] = FULL_KEY * (Math.sign(bits & Flag.forward) - Math.sign(bits & Flag.back));
    move[3 * index + 1] = FULL_KEY * (Math.sign(bits & Flag.right) - Math.sign(bits & Flag.left));
  }
  deriveVelocities(records, header.tickRate);
  return records;
}

function deriveVelocities(records: Records, tickRate: number): void {
  const { count, origin, velocity, flags } = records;
  // Gravity comes in two halves, one before the move and one after.
  const halfGravity = GRAVITY / tickRate / 2;

  for (let index = 1; index < count; index++) {
    const at = 3 * index;
    if (isTeleport(records, index)) {
      flags[index] |= Flag.teleport;
      continue;
    }
    velocity[at] = (origin[at] - origin[at - 3]) * tickRate;
    velocity[at + 1] = (origin[at + 1] - origin[at - 2]) * tickRate;
    if (flags[index] & Flag.onGround) continue;
    const ducks = Math.sign(flags[index] & Flag.ducked) - Math.sign(flags[index - 1] & Flag.ducked);
    const lift = flags[index - 1] & Flag.onGround ? 0 : DUCK_LIFT * ducks;
    velocity[at + 2] = (origin[at + 2] - origin[at - 1] - lift) * tickRate - halfGravity;
  }
  // Nothing leads up to the first record or to a teleport's, so they take the velocity that follows.
  for (let index = count - 2; index >= 0; index--) {
    if (index === 0 || flags[index] & Flag.teleport) velocity.copyWithin(3 * index, 3 * index + 3, 3 * index + 6);
  }
}

/** One step that is far longer than those on both sides of it, or than any speed allows. */
function isTeleport(records: Records, index: number): boolean {
  const before = index > 1 ? travel(records, index - 1) : 0;
  const after = index + 1 < records.count ? travel(records, index + 1) : 0;
  return travel(records, index) > Math.min(Math.max(before, after), LONGEST_STEP) + LONGEST_NUDGE;
}

/** Each move rounds the origin by at most half the step between floats that far from the map's centre. */
export function velocityError({ origin }: Records, tickRate: number): number {
  const farthest = origin.reduce((most, value, at) => (at % 3 === 2 ? most : Math.max(most, Math.abs(value))), 1);
  const step = 2 ** (Math.floor(Math.log2(farthest)) - 23);
  return Math.SQRT2 * (step / 2) * tickRate;
}
