import { GrowableArray } from '../growable-array.ts';
import type { DistanceBound } from '../straight/bound.ts';
import { type Lattice, moveKey } from './lattice.ts';

// What is kept of each velocity that has been met.
export const X = 0;
export const Y = 1;
const GROWTH_TICKS = 2;
export const FIRST_MOVE = 3;
export const END_MOVE = 4;
export const FIELDS = 5;
const UNLISTED = -1;
/** The start's number. It has no place in the grid, since it need not be whole. */
export const START = 0;

/** Numbers velocities as a search for distance meets them, and keeps the moves of each, which hold at every tick. */
export class MoveTable {
  readonly states: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  /** Each move's target, and how much greater than the target's own x it can be before snapping. */
  readonly targets: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  readonly excess: GrowableArray<Float32Array> = new GrowableArray(Float32Array);
  private readonly lattice: Lattice;
  private readonly bound: DistanceBound;
  private readonly numbers: Int32Array;
  private readonly distances: Float64Array[] = [];

  constructor(lattice: Lattice, bound: DistanceBound) {
    this.lattice = lattice;
    this.bound = bound;
    this.numbers = new Int32Array(lattice.grid.size);
    this.newState(0, 0);
  }

  get count(): number {
    return this.distances.length;
  }

  get bytes(): number {
    return this.numbers.byteLength + this.states.bytes + this.targets.bytes + this.excess.bytes + this.bound.bytes;
  }

  /** The most distance that can follow a state in `ticks`. */
  ahead(state: number, ticks: number): number {
    const { data } = this.states;
    return this.bound.ahead(
      this.distances[state],
      data[FIELDS * state + X],
      data[FIELDS * state + GROWTH_TICKS],
      ticks,
    );
  }

  list(state: number): void {
    const at = FIELDS * state;
    if (this.states.data[at + FIRST_MOVE] !== UNLISTED) return;
    const { moves, grid, problem } = this.lattice;
    const x = this.states.data[at + X];
    const y = this.states.data[at + Y];
    if (state === START) moves.from(problem.x, Math.abs(problem.y));
    else moves.from(x, y);
    moves.list();
    let place = this.targets.extend(moves.count);
    this.excess.extend(moves.count);
    this.states.data[at + FIRST_MOVE] = place;
    for (let move = 0; move < moves.count; move++) {
      grid.fold(moves.xs[move], moves.ys[move]);
      if (this.isExcluded(state, grid.x, grid.y)) continue;
      this.targets.data[place] = this.stateAt(grid.x, grid.y);
      this.excess.data[place++] = moves.unsnappedX[move] - grid.x;
    }
    this.states.data[at + END_MOVE] = place;
  }

  stateAt(x: number, y: number): number {
    const index = this.lattice.grid.indexOf(x, y);
    if (this.numbers[index] === START) this.numbers[index] = this.newState(x, y);
    return this.numbers[index];
  }

  isExcluded(state: number, x: number, y: number): boolean {
    const { grid, excluded } = this.lattice;
    if (excluded.size === 0) return false;
    const { data } = this.states;
    const from = state === START ? grid.start : grid.indexOf(data[FIELDS * state + X], data[FIELDS * state + Y]);
    return excluded.has(moveKey(grid, from, grid.indexOf(x, y)));
  }

  private newState(x: number, y: number): number {
    const way = this.bound.distancesOf(x, y);
    const at = this.states.extend(FIELDS);
    const { data } = this.states;
    data[at + X] = x;
    data[at + Y] = y;
    data[at + GROWTH_TICKS] = this.bound.growthTicks(way, x);
    data[at + FIRST_MOVE] = UNLISTED;
    return this.distances.push(way) - 1;
  }
}
