import { usageCheck as check } from '../check.ts';
import { Random } from '../math/random.ts';
import { wrapDegrees } from './aim.ts';

/** How a hand falls short of a bot. Whatever is left out is perfect. */
export interface Human {
  /** The fastest turn of the view, in degrees a second. */
  readonly maxTurn?: number;
  /** The standard deviation of the aim, in degrees. */
  readonly aimError?: number;
  /** The same seed gives the same errors. */
  readonly seed?: number;
}

/** A hand drifts off and comes back over about this long; it does not jitter anew each tick. */
const DRIFT_MSEC = 100;

/** Turns the yaw that a bot wants into the one that a hand reaches. */
export class Hand {
  private readonly maxTurn: number;
  private readonly aimError: number;
  private readonly random: Random;
  private drift = 0;
  private error = 0;
  private yaw: number | undefined;

  constructor({ maxTurn, aimError = 0, seed = 1 }: Human) {
    this.maxTurn = maxTurn === undefined ? Infinity : check.number('maxTurn', maxTurn, 1, 1e6);
    this.aimError = check.number('aimError', aimError, 0, 90);
    this.random = new Random(check.number('seed', seed, 0, 2 ** 32 - 1));
  }

  follow(wanted: number, msec: number): number {
    const kept = DRIFT_MSEC / (DRIFT_MSEC + msec);
    // Three even draws from -1 to 1 add up to nearly a bell curve, of deviation 1.
    const draw = this.random.signed() + this.random.signed() + this.random.signed();
    // Smoothing twice keeps the view from shaking. The square roots keep the deviation at `aimError`.
    this.drift = this.drift * kept + draw * this.aimError * Math.sqrt(1 - kept * kept);
    this.error = this.error * kept + (this.drift * (1 - kept * kept)) / Math.sqrt(1 + kept * kept);
    const aimed = wanted + this.error;
    const from = this.yaw ?? aimed;
    const most = (this.maxTurn * msec) / 1000;
    this.yaw = wrapDegrees(from + Math.max(-most, Math.min(most, wrapDegrees(aimed - from))));
    return this.yaw;
  }
}
