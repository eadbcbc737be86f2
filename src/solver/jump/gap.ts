import type { Game } from '../../movement/game.ts';
import type { Run } from '../../run/run.ts';
import { checkNumber } from '../../strafe/check.ts';
import { Search, type SearchOptions } from '../search.ts';
import type { Gap } from './blocks.ts';
import { JumpBound } from './bound.ts';
import { easyCrossing, widestCrossing } from './crossing.ts';
import { climbInAir, findFlights } from './flight.ts';
import { checkLimits, type JumpLimits } from './limits.ts';
import type { Jump, JumpFigures } from './perform.ts';
import { type Plan, Planner } from './plan.ts';

const MOST_WIDTH = 100_000;
const MOST_HEIGHT = 4096;
/** The share of a full search that each row of a table gets. */
const TABLE_EFFORT = 0.25;

export interface GapOptions extends JumpLimits, SearchOptions {
  /** Between the edges, in units. If it is left out, the gap is the widest that can be found. */
  readonly width?: number;
  /** Of the far edge above the near one; 0 if left out. */
  readonly height?: number;
}

/** What is known of the widest gap to one height. */
export interface WidestGap {
  readonly height: number;
  /** The widest that a run was found to cross, or null if none reaches that height. */
  readonly value: number | null;
  /** Nothing that `covers` describes crosses a wider one. It is 0 if `tooHigh`, and null if no bound is known. */
  readonly bound: number | null;
  /** It is proven that no jump gets up there, however near the ledge is. */
  readonly tooHigh: boolean;
  /** The inputs that the bound holds for, or why there is none. */
  readonly covers: string;
}

export interface GapAnswer extends WidestGap {
  readonly verdict: 'possible' | 'impossible' | 'unknown';
  /** The one that was asked about, or else `value`. */
  readonly width: number | null;
  /** If it is possible: on a world of two blocks, from a standstill to the landing. */
  readonly run?: Run;
  readonly jump?: JumpFigures;
}

interface Attempt extends WidestGap {
  readonly best?: Jump & Gap & { readonly plan: Plan };
}

/** Tells whether one jump, after a run-up on the ground, can cross a gap. */
export async function solveGap(game: Game, options: GapOptions = {}): Promise<GapAnswer> {
  const asked = options.width === undefined ? undefined : checkNumber('width', options.width, 0, MOST_WIDTH);
  const height = checkHeight(options.height ?? 0);
  const { best, ...widest } = await attempts(game, options)(height, 1);
  const width = asked ?? widest.value;
  if (widest.tooHigh || (width !== null && widest.bound !== null && width > widest.bound)) {
    return { verdict: 'impossible', width, ...widest };
  }
  const isInReach = best !== undefined && width !== null && width <= best.width;
  const jump = isInReach ? easyCrossing(game, best.plan, { width, height }, best.width - width) : undefined;
  if (jump === undefined) return { verdict: 'unknown', width, ...widest };
  return { verdict: 'possible', width, ...widest, run: jump.run, jump: jump.figures };
}

/** The widest gap to each height. Its search is lighter than that of `solveGap`, which may find a little more. */
export async function widestGaps(
  game: Game,
  heights: readonly number[],
  options: JumpLimits & SearchOptions = {},
): Promise<WidestGap[]> {
  const attempt = attempts(game, options);
  const rows: WidestGap[] = [];
  for (const height of heights.map(checkHeight)) {
    const { best: _, ...row } = await attempt(height, TABLE_EFFORT);
    rows.push(row);
  }
  return rows;
}

export function checkHeight(height: number): number {
  return checkNumber('height', height, -MOST_HEIGHT, MOST_HEIGHT);
}

/** Attempts at any heights, which share one search of the run-up. */
function attempts(
  game: Game,
  options: JumpLimits & SearchOptions,
): (height: number, effort: number) => Promise<Attempt> {
  const search = new Search(options);
  const limits = checkLimits(options);
  const planner = new Planner(game, limits, 0, search);
  const bounds = new JumpBound(game, limits.runup, search);
  const climb = climbInAir(game);
  return async (height, effort) => {
    let best: Attempt['best'];
    for (const plan of await planner.plan(findFlights(game, height, climb), effort)) {
      const crossing = widestCrossing(game, plan, height);
      if (crossing !== undefined && crossing.width > (best?.width ?? -1)) best = { ...crossing, plan };
    }
    const bound = await bounds.gap(height, best?.width ?? 0);
    const tooHigh = bound === 'too high';
    return { height, value: best?.width ?? null, bound: tooHigh ? 0 : bound, tooHigh, covers: bounds.covers, best };
  };
}
