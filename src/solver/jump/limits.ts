import { usageCheck as check } from '../../check.ts';

const MOST_STRAFES = 1000;
const FASTEST_TURN = 1e6;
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
  return {
    strafes: strafes === undefined ? Infinity : check.whole('strafes', strafes, 1, MOST_STRAFES),
    maxTurn: maxTurn === undefined ? Infinity : check.number('maxTurn', maxTurn, 1, FASTEST_TURN),
    runup: runup === undefined ? Infinity : check.number('runup', runup, 0, MOST_RUNUP),
  };
}
