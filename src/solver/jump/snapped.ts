// Bounds for games that snap. A smooth bound must grant the luckiest rounding in every tick, which no path of
// whole-number velocities has. These follow every such path that could still beat a known jump.

import { hypot } from '../../math/functions.ts';
import type { Game } from '../../movement/game.ts';
import { GrowableArray } from '../growable-array.ts';
import { Grid } from '../lattice/grid.ts';
import { latticePushes } from '../lattice/index.ts';
import { Moves } from '../lattice/moves.ts';
import type { Medium, SpeedLimit } from '../limit.ts';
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
/** So it does for the last share of a flight, in which rounding can add little. */
const SMOOTH_SHARE = 0.2;
/** Speeds are rounded up to one over this, to look up how far they can lead. */
const SPEED_STEPS = 2;
/** A velocity is numbered by its x and its y, which is not negative. */
const ROW = 4096;

/** Which distance is bounded: that along +x, or that in any direction. */
export type Measure = 'ahead' | 'any way';

const keyOf = (x: number, y: number): number => y * ROW + x + ROW / 2;
const xOf = (key: number): number => (key & (ROW - 1)) - ROW / 2;
const yOf = (key: number): number => (key / ROW) | 0;

/** Mirror images have the same future, so one stands for all. */
function fold(x: number, y: number, measure: Measure): number {
  const along = Math.abs(x);
  const across = Math.abs(y);
  return measure === 'ahead' ? keyOf(x, across) : keyOf(Math.max(along, across), Math.min(along, across));
}

function movesOf(game: Game, medium: Medium, limit: SpeedLimit): Moves | undefined {
  const problem = poseProblem('speed', { game, medium, ticks: 1 });
  const pushes = latticePushes(problem, limit);
  // The moves of air control are listed only for keys that are fully held.
  return pushes?.every(({ turn }) => turn === 0) ? new Moves(problem, pushes, new Grid(problem, limit)) : undefined;
}

/** The velocities that a run-up may end in: all below a speed, and some above it. */
interface Takeoffs {
  readonly below: number;
  readonly faster: ReadonlySet<number>;
  readonly top: number;
}

/** `smoothTop` is a bound on their speed. */
export async function findTakeoffs(
  game: Game,
  limit: SpeedLimit,
  smoothTop: number,
  search: Search,
): Promise<Takeoffs | undefined> {
  const moves = smoothTop < FASTEST ? movesOf(game, 'ground', limit) : undefined;
  if (moves === undefined) return undefined;
  const below = Math.max(1, Math.floor(SURELY_REACHED * smoothTop));
  const waiting: number[] = [];
  for (let y = 0; y < below; y++) {
    for (let x = Math.ceil(Math.sqrt(below * below - y * y)) - 1; x >= y && limit.ground(hypot(x, y)) >= below; x--) {
      waiting.push(keyOf(x, y));
    }
  }
  const faster = new Set<number>();
  let top = below - 1 / (2 * below);
  moves.floor = below * below;
  for (const from of waiting) {
    moves.from(xOf(from), yOf(from));
    moves.list();
    for (let move = 0; move < moves.count; move++) {
      const speed = hypot(moves.xs[move], moves.ys[move]);
      const key = fold(moves.xs[move], moves.ys[move], 'any way');
      if (speed > smoothTop || faster.has(key)) continue;
      faster.add(key);
      waiting.push(key);
      top = Math.max(top, speed);
    }
    if (search.due) await search.reportOrAbort({ stage: 'bounding the run-up', done: 0 });
  }
  return { below, faster, top };
}

/** The flights of one game from those take-offs. What it learns of moves serves every later question. */
export class SnappedFlights {
  private readonly limit: SpeedLimit;
  private readonly takeoffs: Takeoffs;
  private readonly measure: Measure;
  private readonly moves: Moves | OuterMoves | undefined;
  /** How far a velocity may have been from the one that it snapped to, along an axis. */
  private readonly radius: number;
  /** Velocities are states, in the order in which they are met. */
  private readonly states = new Map<number, number>();
  private readonly keys: number[] = [];
  /** For each state, where its count of moves and their targets are in `targets`; 0 until they are listed. */
  private readonly lists: number[] = [];
  private readonly targets: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  private work = 0;

  constructor(game: Game, limit: SpeedLimit, takeoffs: Takeoffs, measure: Measure) {
    this.limit = limit;
    this.takeoffs = takeoffs;
    this.measure = measure;
    const hasOuterMoves = measure === 'ahead' && limit.limits.air.length === 1;
    this.moves = movesOf(game, 'air', limit) ?? (hasOuterMoves ? new OuterMoves(game, limit) : undefined);
    this.radius = (game.snap === 'truncate' ? 1 : 0.5) + 0.001;
    this.targets.extend(1);
  }

  /** The most distance in `ticks`, or `goal` if that is more. A higher goal takes less work. */
  async reach(ticks: number, goal: number, search: Search): Promise<number> {
    const { limit, moves, keys } = this;
    const potential = this.bound(ticks);
    const { seconds } = limit.limits.air[0];
    let fastest = this.takeoffs.top;
    for (let tick = 0; tick < ticks; tick++) fastest = limit.air(fastest);
    if (moves === undefined || fastest > FASTEST) return Number.POSITIVE_INFINITY;

    let frontier = this.starts((key) => potential(key, 0) > goal);
    let come: number[] = frontier.map(() => 0);
    let tick = 0;
    for (this.work = 0; tick < (1 - SMOOTH_SHARE) * ticks - 1 && this.work < MOST_WORK; tick++) {
      if (this.targets.bytes > search.memoryLeft / 2) break;
      const best = this.follow(moves, frontier, come);
      [frontier, come] = [[], []];
      for (let state = 0; state < best.length; state++) {
        if (best[state] === Number.NEGATIVE_INFINITY) continue;
        const distance = best[state] + this.pace(keys[state]) * seconds;
        if (distance + potential(keys[state], tick + 1) <= goal) continue;
        frontier.push(state);
        come.push(distance);
      }
      if (search.due) await search.reportOrAbort({ stage: 'bounding the flight', done: tick / ticks });
    }
    return frontier.reduce((most, state, at) => Math.max(most, come[at] + potential(keys[state], tick)), goal);
  }

  /** By state, the furthest that any of those who can move to it have come. */
  private follow(moves: Moves | OuterMoves, frontier: readonly number[], come: readonly number[]): Float64Array {
    const lists = frontier.map((state) => this.lists[state] || this.list(moves, state));
    const best = new Float64Array(this.keys.length).fill(Number.NEGATIVE_INFINITY);
    const targets = this.targets.data;
    for (let at = 0; at < lists.length; at++) {
      const distance = come[at];
      const count = targets[lists[at]];
      for (let move = lists[at] + count; move > lists[at]; move--) {
        if (distance > best[targets[move]]) best[targets[move]] = distance;
      }
      this.work += count;
    }
    return best;
  }

  private list(moves: Moves | OuterMoves, state: number): number {
    moves.from(xOf(this.keys[state]), yOf(this.keys[state]));
    moves.list();
    const at = this.targets.extend(moves.count + 1);
    const { data } = this.targets;
    data[at] = moves.count;
    for (let move = 0; move < moves.count; move++) {
      data[at + 1 + move] = this.stateOf(fold(moves.xs[move], moves.ys[move], this.measure));
    }
    this.work += LISTING_WORK * moves.count;
    this.lists[state] = at;
    return at;
  }

  private stateOf(key: number): number {
    let state = this.states.get(key);
    if (state === undefined) {
      state = this.keys.push(key) - 1;
      this.lists.push(0);
      this.states.set(key, state);
    }
    return state;
  }

  private starts(mayWin: (key: number) => boolean): number[] {
    const { below, faster, top } = this.takeoffs;
    const starts: number[] = [];
    for (let y = 0; y <= top; y++) {
      const widest = Math.ceil(Math.sqrt(top * top - y * y));
      for (let x = this.measure === 'ahead' ? -widest : y; x <= widest; x++) {
        const isReached = hypot(x, y) < below || faster.has(fold(x, y, 'any way'));
        if (isReached && mayWin(keyOf(x, y))) starts.push(this.stateOf(keyOf(x, y)));
      }
    }
    return starts;
  }

  /** The fastest that the origin moves in a tick that ends with this velocity. */
  private pace(key: number): number {
    const { radius } = this;
    return this.measure === 'ahead' ? xOf(key) + radius : hypot(xOf(key) + radius, yOf(key) + radius);
  }

  /** The smooth bound on what a velocity can add, from a tick to the end. */
  private bound(ticks: number): (key: number, tick: number) => number {
    const { limit, measure } = this;
    const { seconds, reach } = limit.limits.air[0];
    const sums: Float64Array[] = [];
    return (key, tick) => {
      const steps = Math.ceil(hypot(xOf(key), yOf(key)) * SPEED_STEPS);
      sums[steps] ??= distancesFrom(limit, steps / SPEED_STEPS, ticks);
      const left = ticks - tick;
      const whole = Math.floor(left);
      const bySpeed = sums[steps][whole] + (left - whole) * (sums[steps][whole + 1] - sums[steps][whole]);
      if (measure === 'any way') return bySpeed;
      return Math.min(bySpeed, (Math.max(0, xOf(key)) + ((reach + 1) * (left + 2)) / 2) * left * seconds);
    };
  }
}

/** The most distance after each number of ticks in the air. */
function distancesFrom(limit: SpeedLimit, speed: number, ticks: number): Float64Array {
  const sums = new Float64Array(Math.floor(ticks) + 2);
  for (let tick = 1, most = speed; tick < sums.length; tick++, most = limit.air(most)) {
    sums[tick] = sums[tick - 1] + limit.stride('air', most);
  }
  return sums;
}
