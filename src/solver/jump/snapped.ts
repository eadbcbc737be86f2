// Bounds for games that snap. A smooth bound must grant the luckiest rounding in every tick, which no path of
// whole-number velocities has. These follow every such path that could still beat a known jump.

import { hypot } from '../../math/functions.ts';
import { Grid } from '../lattice/grid.ts';
import { latticePushes } from '../lattice/index.ts';
import { END_MOVE, FIELDS, FIRST_MOVE, MoveTable } from '../lattice/move-table.ts';
import { Moves } from '../lattice/moves.ts';
import { DistancesBySpeed, type Medium, type SpeedLimit } from '../limit.ts';
import type { Search } from '../search.ts';
import { poseProblem } from '../straight/problem.ts';
import { OuterMoves } from './outer-moves.ts';

/** Velocities slower than this share of the smooth bound are all taken to be within reach on the ground. */
const SURELY_REACHED = 0.96;
/** Beyond this speed there are too many velocities, and rounding hardly matters. */
const FASTEST = 1500;
/** In moves followed. When it is spent, the smooth bound takes over. */
const MOST_WORK = 150e6;
/** What listing a move costs, in moves followed. */
const LISTING_WORK = 12;
/** The smooth bound also takes over for this last share of a flight, in which rounding can add little. */
const SMOOTH_SHARE = 0.2;
/** More than float32 rounding adds to a velocity, in units/s. */
const VELOCITY_ERROR = 0.001;

/** Which distance is bounded: that along +x, or that in any direction. */
export type Measure = 'ahead' | 'any way';

function gridOf(limit: SpeedLimit, medium: Medium, measure: Measure): Grid {
  return new Grid(measure === 'ahead' ? 2 : 8, FASTEST, limit.limits[medium][0].reach);
}

function movesOf(limit: SpeedLimit, medium: Medium, grid: Grid): Moves | undefined {
  const problem = poseProblem('speed', { game: limit.game, medium, ticks: 1 });
  const pushes = latticePushes(medium, limit);
  // The moves of air control are listed only for keys that are fully held. Any close call counts, for any pitch.
  return pushes?.every(({ turn }) => turn === 0) ? new Moves(problem, pushes, grid, () => true) : undefined;
}

/** The velocities that a run-up may end in. */
interface Takeoffs {
  readonly top: number;
  has(x: number, y: number): boolean;
}

/** `smoothTop` is a bound on their speed. */
export async function findTakeoffs(
  limit: SpeedLimit,
  smoothTop: number,
  search: Search,
): Promise<Takeoffs | undefined> {
  const grid = gridOf(limit, 'ground', 'any way');
  const moves = smoothTop < FASTEST ? movesOf(limit, 'ground', grid) : undefined;
  if (moves === undefined) return undefined;
  const below = Math.max(1, Math.floor(SURELY_REACHED * smoothTop));
  const waiting: [x: number, y: number][] = [];
  for (let y = 0; y < below; y++) {
    const widest = Math.ceil(Math.sqrt(below * below - y * y)) - 1;
    for (let x = widest; x >= y && limit.after('ground', hypot(x, y)) >= below; x--) waiting.push([x, y]);
  }
  const faster = new Set<number>();
  let top = below - 1 / (2 * below);
  moves.floor = below * below;
  for (const [x, y] of waiting) {
    moves.listFrom(x, y);
    for (let move = 0; move < moves.count; move++) {
      const speed = hypot(moves.xs[move], moves.ys[move]);
      const index = grid.fold(moves.xs[move], moves.ys[move]);
      if (speed > smoothTop || faster.has(index)) continue;
      faster.add(index);
      waiting.push([grid.x, grid.y]);
      top = Math.max(top, speed);
    }
    if (search.due) await search.reportOrAbort({ stage: 'bounding the run-up', done: 0 });
  }
  return { top, has: (x, y) => hypot(x, y) < below || faster.has(grid.fold(x, y)) };
}

/** The flights of one game from those take-offs. The moves that it lists serve every later question. */
export class SnappedFlights {
  private readonly limit: SpeedLimit;
  private readonly takeoffs: Takeoffs;
  private readonly measure: Measure;
  private readonly table: MoveTable | undefined;
  private work = 0;

  constructor(limit: SpeedLimit, takeoffs: Takeoffs, measure: Measure) {
    this.limit = limit;
    this.takeoffs = takeoffs;
    this.measure = measure;
    const grid = gridOf(limit, 'air', measure);
    const hasOuterMoves = measure === 'ahead' && limit.limits.air.length === 1;
    const moves = movesOf(limit, 'air', grid) ?? (hasOuterMoves ? new OuterMoves(limit) : undefined);
    this.table = moves && new MoveTable(grid, moves);
  }

  /** The most distance in `ticks`, or `goal` if that is more. A higher goal takes less work. */
  async reach(ticks: number, goal: number, search: Search): Promise<number> {
    const { limit, table, takeoffs } = this;
    if (table === undefined || limit.after('air', takeoffs.top, ticks) > FASTEST) return Infinity;
    const distances = new DistancesBySpeed(limit, 'air', Math.floor(ticks) + 1);
    const toCome = (state: number, tick: number): number =>
      this.smoothBound(distances, table.xOf(state), table.yOf(state), ticks - tick);

    let states: number[] = [];
    for (let y = 0; y <= takeoffs.top; y++) {
      const widest = Math.ceil(Math.sqrt(takeoffs.top * takeoffs.top - y * y));
      for (let x = this.measure === 'ahead' ? -widest : y; x <= widest; x++) {
        if (takeoffs.has(x, y) && this.smoothBound(distances, x, y, ticks) > goal) states.push(table.stateAt(x, y));
      }
    }
    let come = states.map(() => 0);
    let tick = 0;
    for (this.work = 0; tick < (1 - SMOOTH_SHARE) * ticks - 1 && this.work < MOST_WORK; tick++) {
      if (table.targets.bytes > search.memoryLeft / 2) break;
      const best = this.follow(table, states, come);
      [states, come] = [[], []];
      for (let state = 0; state < best.length; state++) {
        if (best[state] === -Infinity) continue;
        const distance = best[state] + this.stride(table.xOf(state), table.yOf(state));
        if (distance + toCome(state, tick + 1) <= goal) continue;
        states.push(state);
        come.push(distance);
      }
      if (search.due) await search.reportOrAbort({ stage: 'bounding the flight', done: tick / ticks });
    }
    return states.reduce((most, state, at) => Math.max(most, come[at] + toCome(state, tick)), goal);
  }

  /** By state, the furthest that any of the states that can move to it have come. */
  private follow(table: MoveTable, from: readonly number[], come: readonly number[]): Float64Array {
    const listed = table.targets.length;
    for (const state of from) table.list(state);
    this.work += LISTING_WORK * (table.targets.length - listed);
    const best = new Float64Array(table.count).fill(-Infinity);
    const [states, targets] = [table.states.data, table.targets.data];
    for (let at = 0; at < from.length; at++) {
      const distance = come[at];
      const first = states[FIELDS * from[at] + FIRST_MOVE];
      const end = states[FIELDS * from[at] + END_MOVE];
      for (let move = first; move < end; move++) if (distance > best[targets[move]]) best[targets[move]] = distance;
      this.work += end - first;
    }
    return best;
  }

  /** The furthest that the origin moves in a tick that ends with this velocity. */
  private stride(x: number, y: number): number {
    const error = this.limit.snap.maxError + VELOCITY_ERROR;
    return (this.measure === 'ahead' ? x + error : hypot(x + error, y + error)) * this.limit.limits.air[0].seconds;
  }

  /** The most that a velocity can add in `ticks`, with the luckiest rounding. */
  private smoothBound(distances: DistancesBySpeed, x: number, y: number, ticks: number): number {
    const { seconds, reach } = this.limit.limits.air[0];
    const sums = distances.from(hypot(x, y));
    const whole = Math.floor(ticks);
    const bySpeed = sums[whole] + (ticks - whole) * (sums[whole + 1] - sums[whole]);
    if (this.measure === 'any way') return bySpeed;
    return Math.min(bySpeed, (Math.max(0, x) + ((reach + 1) * (ticks + 2)) / 2) * ticks * seconds);
  }
}
