/** A record's flags, as version 2 lays them out. */
export const Flag = {
  moveType: 0xf,
  jump: 0x40,
  duck: 0x80,
  forward: 0x100,
  back: 0x200,
  turnBinds: 0xc00,
  left: 0x1000,
  right: 0x2000,
  walk: 0x8000,
  onGround: 0x4_0000,
  ducked: 0x8_0000,
  water: 0x30_0000,
  teleport: 0x40_0000,
  perfect: 0x100_0000,
} as const;

export const MoveType = { walk: 2, noclip: 8, ladder: 9 } as const;

/** The move of a key that is fully held. */
export const FULL_KEY = 450;

/** Each record is a command and the state after it, whichever version it came from. Vectors take three places. */
export interface Records {
  readonly count: number;
  readonly origin: Float32Array;
  readonly velocity: Float32Array;
  /** Pitch, yaw and roll. */
  readonly viewAngles: Float32Array;
  /** Forward, right and up. */
  readonly move: Float32Array;
  readonly flags: Int32Array;
}

export function emptyRecords(count: number): Records {
  const vectors = (): Float32Array => new Float32Array(3 * count);
  const flags = new Int32Array(count);
  return { count, origin: vectors(), velocity: vectors(), viewAngles: vectors(), move: vectors(), flags };
}

/** In one tick a stair and a duck together move a player less than this far beyond what their speed does. */
export const LONGEST_NUDGE = 32;

/** The distance from the record before. */
export function travel({ origin }: Records, index: number): number {
  const at = 3 * index;
  return Math.hypot(origin[at] - origin[at - 3], origin[at + 1] - origin[at - 2], origin[at + 2] - origin[at - 1]);
}

export function speed({ velocity }: Records, index: number): number {
  return Math.hypot(velocity[3 * index], velocity[3 * index + 1], velocity[3 * index + 2]);
}
