import type { Snap } from './game.ts';

/** Adding and removing this rounds a double to a whole number, ties to even, as the CPU does for the game. */
const ROUNDER = 1.5 * 2 ** 52;

/** What a game's rounding does to one axis of the velocity, for tools that reason about it. */
export class SnapRule {
  readonly rounds: boolean;
  readonly truncates: boolean;
  /** The most that rounding moves an axis, either way. */
  readonly maxError: number;
  /** The most that it moves an axis away from zero, and the most horizontal speed that it adds. */
  readonly maxGain: number;
  readonly maxSpeedGain: number;

  constructor(snap: Snap) {
    this.rounds = snap !== 'none';
    this.truncates = snap === 'truncate';
    this.maxGain = snap === 'nearest' ? 0.5 : 0;
    this.maxError = this.truncates ? 1 : this.maxGain;
    this.maxSpeedGain = this.maxGain * Math.SQRT2;
  }

  round(value: number): number {
    // Adding zero turns -0 into 0.
    if (this.truncates) return Math.trunc(value) + 0;
    return this.rounds ? value + ROUNDER - ROUNDER : value;
  }

  /** The value at which rounding changes from `whole` to `whole + 1`. */
  edgeAbove(whole: number): number {
    if (this.truncates) return whole < 0 ? whole : whole + 1;
    return whole + 0.5;
  }

  /** Whether a value right on that edge still rounds to `whole`. */
  includesEdgeAbove(whole: number): boolean {
    return this.truncates ? whole < 0 : (whole & 1) === 0;
  }
}
