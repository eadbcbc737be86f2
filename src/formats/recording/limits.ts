import { MAX_COORDINATE } from '../../collision/world.ts';
import { MIB } from '../format.ts';

export const MAX_RECORDING_BYTES: number = 256 * MIB;
/** Over four hours at 128 a second. */
export const MAX_RECORDING_FRAMES = 2_000_000;

/** How many of a file's snapshots or records are sound. */
export interface Readable {
  readonly count: number;
  /** Where and how it is damaged after those, if it is. */
  readonly cause?: string;
}

/**
 * Any 32 bits pass for a float, so damage shows as one that no game could hold.
 * Each column has three values for each `noun`, and is keyed by what it holds.
 */
export function findBadVector(noun: string, columns: Readonly<Record<string, Float32Array>>): Readable | undefined {
  let first: Readable | undefined;
  for (const [what, values] of Object.entries(columns)) {
    const end = first === undefined ? values.length : 3 * first.count;
    let at = 0;
    while (at < end && Math.abs(values[at]) <= MAX_COORDINATE) at++;
    const count = Math.floor(at / 3);
    if (at < end) first = { count, cause: `${noun} ${count} is damaged: its ${what} is ${values[at]}` };
  }
  return first;
}

export function damageCaveats(damage: string | undefined): string[] {
  return damage === undefined ? [] : [`Reading stopped early, as ${damage}.`];
}
