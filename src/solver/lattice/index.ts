// The exact search of games that snap. It searches a little more than the game allows, which gives the bound,
// and then looks for real commands that make the best path, which gives the answer.

import { hypot } from '../../math/functions.ts';
import type { Command } from '../../movement/command.ts';
import type { PushLaw } from '../../movement/limits.ts';
import type { SpeedLimit } from '../limit.ts';
import type { Search } from '../search.ts';
import { Outlook, speedFloors } from '../straight/outlook.ts';
import type { Problem } from '../straight/problem.ts';
import { findFastest, type SpeedPass } from './fastest.ts';
import { findFurthest } from './furthest.ts';
import { Grid } from './grid.ts';
import type { Lattice, Outcome, Path } from './lattice.ts';
import { Moves, spanOf, WHOLE_ROW } from './moves.ts';
import { Presser } from './press.ts';

/**
 * In cells tried: some seconds' worth, counted so that answers never depend on a clock. Distance gets less,
 * since a beam all but always finds the same path, and a full pass only tightens the bound.
 */
const MOST_WORK = { speed: 1.5e9, distance: 3e8 };
/** A push that reaches further than this has too many moves. */
const WIDEST_SPAN = 400;
/** How often a search is run again without the moves that could not be made. */
const MOST_ROUNDS = 8;
/** A path with more such moves shows that they are everywhere, as at speeds where one step of yaw skips a cell. */
const MOST_FAULTS = 3;
/** From about this speed on, they are to be expected. */
const FAST = 2000;
/** The quick pass for speed keeps what is within this of the most that the leader could have, in units/s. */
const SPEED_BAND = 6;
/** The beams for distance: the quick one, and the one that stands in for a full pass that is too large. */
const NARROW_BEAM = { width: 24, rim: 2 };
const WIDE_BEAM = { width: 400, rim: 3 };
/** Distance is searched in full up to this many ticks. Longer problems get the narrow beam, which looks less far ahead. */
const MOST_FULL_TICKS = 1000;
const SHORT_HORIZON = 100;
/** The full pass keeps paths this much worse than the first guess, in case that has a move that cannot be made. */
const ROOM = 1 / 16;

export interface LatticeResult {
  readonly commands?: readonly Command[];
  /** Set if a full pass ran to its end. */
  readonly bound?: number;
}

/** The pushes of a problem that this search can take: one step a command, snapped. */
export function latticePushes({ game, medium }: Problem, limit: SpeedLimit): readonly PushLaw[] | undefined {
  const [{ pushes }, ...more] = limit.limits[medium];
  return game.snap !== 'none' && more.length === 0 && pushes && spanOf(pushes) <= WIDEST_SPAN ? pushes : undefined;
}

/** A pass that may miss the best path, or one that finds the best among those that reach `goal`. */
interface Passes {
  quick(): Promise<Outcome>;
  full(goal: number): Promise<Outcome>;
  /** What to do if the full pass is too large, or its path cannot be made. */
  instead(): Promise<Outcome>;
  /** What the rounding of the origin can add to a path's value. */
  readonly slack: number;
}

export async function searchLattice(
  problem: Problem,
  limit: SpeedLimit,
  pushes: readonly PushLaw[],
  search: Search,
): Promise<LatticeResult> {
  const grid = new Grid(problem, limit);
  const gridBytes = problem.goal === 'speed' ? grid.size / 4 : grid.size * 4;
  if (gridBytes > search.memoryLeft || grid.size >= 2 ** 31) return {};
  const lattice = {
    problem,
    limit,
    search,
    grid,
    moves: new Moves(problem, pushes, grid),
    barred: new Set<number>(),
    mostWork: 0,
  };
  const passes = problem.goal === 'speed' ? speedPasses(lattice) : distancePasses(lattice);
  const presser = new Presser(lattice, pushes);

  /** Runs a pass again until all of its path can be made. */
  const settle = async (first: Outcome, again: () => Promise<Outcome>): Promise<Command[] | undefined> => {
    for (let path = first, round = 1; isPath(path); path = await again(), round++) {
      const known = lattice.barred.size;
      const commands = await presser.press(path);
      if (commands !== undefined || round === MOST_ROUNDS || lattice.barred.size - known > MOST_FAULTS) return commands;
    }
    return undefined;
  };

  const allowWork = (): void => {
    lattice.mostWork = lattice.moves.work + MOST_WORK[problem.goal];
  };
  allowWork();
  const quick = await passes.quick();
  if (quick === 'too large') return {};
  const goal = isPath(quick) ? quick.value - ROOM : Number.NEGATIVE_INFINITY;
  allowWork();
  const full = await passes.full(goal);
  const bound = isPath(full) ? full.value + passes.slack : undefined;
  let commands = await settle(full, () => passes.full(goal));
  allowWork();
  lattice.moves.cautious = isPath(full) || problem.ticks > MOST_FULL_TICKS || hypot(problem.x, problem.y) > FAST;
  commands ??= await settle(await passes.instead(), passes.instead);
  allowWork();
  commands ??= await settle(quick, passes.quick);
  return { commands, bound };
}

function isPath(outcome: Outcome): outcome is Path {
  return typeof outcome === 'object';
}

function speedPasses(lattice: Lattice): Passes {
  const { problem, limit, moves } = lattice;
  const run = (stage: string, controls: boolean, floorAt: SpeedPass['floorAt']): Promise<Outcome> => {
    moves.controls = controls;
    return findFastest(lattice, { stage, floorAt });
  };
  const nearLeader = (_: number, top: number): number => limit.after(problem.medium, top) - SPEED_BAND;
  return {
    slack: 0,
    quick: () => run('first guess', false, nearLeader),
    full: (goal) => {
      const floors = speedFloors(problem, limit, Math.max(0, goal));
      return run('full search', true, (tick) => floors[tick]);
    },
    instead: () => run('narrow search', true, nearLeader),
  };
}

function distancePasses(lattice: Lattice): Passes {
  const { problem, limit, moves } = lattice;
  const isLong = problem.ticks > MOST_FULL_TICKS;
  const outlook = new Outlook(problem, limit, isLong ? SHORT_HORIZON : problem.ticks);
  const run = (stage: string, goal: number, { width, rim }: typeof WIDE_BEAM): Promise<Outcome> => {
    moves.rim = rim;
    return findFurthest(lattice, outlook, { stage, goal, width });
  };
  return {
    slack: outlook.slack,
    quick: () => run('first guess', Number.NEGATIVE_INFINITY, NARROW_BEAM),
    full: async (goal) =>
      isLong ? 'too large' : run('full search', goal, { width: Number.POSITIVE_INFINITY, rim: WHOLE_ROW }),
    instead: () => run('beam search', Number.NEGATIVE_INFINITY, isLong ? NARROW_BEAM : WIDE_BEAM),
  };
}
