import { WishdirError } from '../../errors.ts';
import { checkNumber } from '../../strafe/check.ts';

const MOST_STRAFES = 1000;
const MOST_RUNUP = 100_000;

/** What makes a jump one that a person could try. Whatever is left out is unlimited. */
export interface JumpLimits {
  /** The most strafes, as GOKZ counts them. Within one, the keys keep to a side and the view turns that way. */
  readonly strafes?: number;
  /** The fastest turn of the view, in degrees a second, on the ground and in the air. */
  readonly maxTurn?: number;
  /** The longest path on the ground from a standstill to the take-off, in units. */
  readonly runup?: number;
}

export type Limits = Required<JumpLimits>;

export function checkLimits({ strafes, maxTurn, runup }: JumpLimits): Limits {
  const check = (name: string, value: number | undefined, min: number, max: number): number =>
    value === undefined ? Number.POSITIVE_INFINITY : checkNumber(name, value, min, max);
  if (Number.isFinite(strafes) && !Number.isInteger(strafes)) {
    throw new WishdirError('bad-usage', `"strafes" must be a whole number, not ${strafes}`);
  }
  return {
    strafes: check('strafes', strafes, 1, MOST_STRAFES),
    maxTurn: check('maxTurn', maxTurn, 1, 1e6),
    runup: check('runup', runup, 0, MOST_RUNUP),
  };
}
