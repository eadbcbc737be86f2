import { hypot } from '../../math/functions.ts';
import type { KeySteps, PushLaw } from '../../movement/limits.ts';
import type { SpeedLimit } from '../limit.ts';
import type { Search } from '../search.ts';
import { DistanceBound, speedFloors } from '../straight/bound.ts';
import type { Problem } from '../straight/problem.ts';
import { findFastest, type SpeedFloor } from './fastest.ts';
import { findFurthest } from './furthest.ts';
import type { Grid } from './grid.ts';
import { type Moves, WHOLE_ROW } from './moves.ts';

/** The quick pass for speed keeps what is within this of the most that the leader could have, in units/s. */
const WIDE_BAND = 6;
/** This is for the ground, where there is little to plan, and for more than so many cells times ticks. */
const NARROW_BAND = 2;
const MOST_WIDE_CELLS = 6e6;
/** A path is repaired among velocities that are at most this much slower than its own at the same tick. */
const REPAIR_BAND = 1;
/** The beams for distance: the quick one, and the one that stands in for a full pass that is too large. */
const NARROW_BEAM = { width: 24, perRow: 2, fillsLeft: false };
const WIDE_BEAM = { width: 400, perRow: 3, fillsLeft: false };
/** Past this many ticks a full pass is not even begun, but for speed on the ground, which settles. */
const MOST_FULL_TICKS = { speed: 4000, distance: 1000 };
/** How far ahead the beam of a longer problem looks. */
const SHORT_HORIZON = 100;

/** What the passes over one problem share. */
export interface Lattice {
  readonly problem: Problem;
  readonly limit: SpeedLimit;
  readonly search: Search;
  readonly pushes: readonly PushLaw[];
  readonly keySteps: KeySteps;
  readonly grid: Grid;
  readonly moves: Moves;
  /** A pass gives up when `moves.work` comes to this. */
  mostWork: number;
}

/** The best that a pass found, if every move in it can be made. */
export interface Path {
  readonly value: number;
  /** After each tick, the x and y of the velocity, or of a mirror image of it. */
  readonly cells: readonly (readonly [x: number, y: number])[];
}

/** A pass ends early rather than overrun its work or memory. */
export type Outcome = Path | 'nothing' | 'too large';

export function isPath(outcome: Outcome): outcome is Path {
  return typeof outcome === 'object';
}

/** Passes that may miss the best path, and one that finds the best among those that reach `goal`. */
interface Passes {
  quick(): Promise<Outcome>;
  full(goal: number): Promise<Outcome>;
  /** A path as good as one that has an excluded move, if one lies close by. */
  repair?(failed: Path): Promise<Path | undefined>;
  /** What to do if the full pass is too large, or its path cannot be made. */
  fallback(): Promise<Outcome>;
  /** What the rounding of the origin can add to a path's value. */
  readonly slack: number;
  readonly isLong: boolean;
}

export function speedPasses(lattice: Lattice): Passes {
  const { problem, limit, moves } = lattice;
  const isLong = problem.ticks > MOST_FULL_TICKS.speed && problem.medium === 'air';
  const run = (stage: string, listsAirControl: boolean, floorAt: SpeedFloor): Promise<Outcome> => {
    moves.listsAirControl = listsAirControl;
    return findFastest(lattice, stage, floorAt);
  };
  const isSmall = problem.medium === 'air' && moves.span * moves.span * problem.ticks <= MOST_WIDE_CELLS;
  const band = isSmall ? WIDE_BAND : NARROW_BAND;
  const nearLeader = (_: number, top: number): number => limit.after(problem.medium, top) - band;
  return {
    slack: 0,
    isLong,
    quick: () => run('first guess', false, nearLeader),
    full: async (goal) => {
      if (isLong) return 'too large';
      const floors = speedFloors(problem, limit, Math.max(0, goal));
      return run('full search', true, (tick) => floors[tick]);
    },
    repair: async ({ value, cells }) => {
      const path = await run('repairing a path', true, (tick) => hypot(...cells[tick - 1]) - REPAIR_BAND);
      return isPath(path) && path.value >= value ? path : undefined;
    },
    fallback: () => run('narrow search', true, nearLeader),
  };
}

export function distancePasses(lattice: Lattice): Passes {
  const { problem, limit, moves } = lattice;
  const isLong = problem.ticks > MOST_FULL_TICKS.distance;
  const bound = new DistanceBound(problem, limit, isLong ? SHORT_HORIZON : problem.ticks);
  const run = (stage: string, goal: number, { width, perRow, fillsLeft }: typeof WIDE_BEAM): Promise<Outcome> => {
    moves.perRow = perRow;
    moves.fillsLeft = fillsLeft;
    return findFurthest(lattice, bound, stage, goal, width);
  };
  const fillsLeft = problem.medium === 'ground';
  const whole = { width: Infinity, perRow: fillsLeft ? 1 : WHOLE_ROW, fillsLeft };
  return {
    slack: bound.slack,
    isLong,
    quick: () => run('first guess', -Infinity, NARROW_BEAM),
    full: async (goal) => (isLong ? 'too large' : run('full search', goal, whole)),
    fallback: () => run('beam search', -Infinity, isLong ? NARROW_BEAM : WIDE_BEAM),
  };
}
