import { GrowableArray } from '../growable-array.ts';
import type { Grid } from './grid.ts';
import { moveKey } from './lattice.ts';

// What is kept of each velocity that has been reached.
const X = 0;
const Y = 1;
export const FIRST_MOVE = 2;
export const END_MOVE = 3;
export const FIELDS = 4;
const UNLISTED = -1;
/** The start's number. It has no place in the grid, since it need not be whole. */
export const START = 0;

/** Lists the whole-number velocities that one tick may lead to. */
export interface MoveLister {
  readonly count: number;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  /** Whether `unsnappedX` holds the greatest x that each can have before snapping. */
  readonly tracksX?: boolean;
  readonly unsnappedX?: Float64Array;
  listFrom(x: number, y: number): void;
}

/** Numbers velocities as a search for distance reaches them, and keeps the moves of each, which hold at every tick. */
export class MoveTable {
  count = 0;
  readonly states: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  /** Each move's target, and how much greater than the target's own x it can be before snapping. */
  readonly targets: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  readonly excess: GrowableArray<Float32Array> = new GrowableArray(Float32Array);
  private readonly grid: Grid;
  private readonly moves: MoveLister;
  private readonly excluded: ReadonlySet<number>;
  private readonly numbers: Int32Array;

  constructor(grid: Grid, moves: MoveLister, excluded: ReadonlySet<number> = new Set()) {
    this.grid = grid;
    this.moves = moves;
    this.excluded = excluded;
    this.numbers = new Int32Array(grid.size);
    this.newState(0, 0);
  }

  get bytes(): number {
    return this.numbers.byteLength + this.states.bytes + this.targets.bytes + this.excess.bytes;
  }

  xOf(state: number): number {
    return this.states.data[FIELDS * state + X];
  }

  yOf(state: number): number {
    return this.states.data[FIELDS * state + Y];
  }

  list(state: number): void {
    const at = FIELDS * state;
    if (this.states.data[at + FIRST_MOVE] !== UNLISTED) return;
    const { moves, grid } = this;
    if (state === START) moves.listFrom(grid.startX, grid.startY);
    else moves.listFrom(this.xOf(state), this.yOf(state));
    const unsnappedX = moves.tracksX ? moves.unsnappedX : undefined;
    let place = this.targets.extend(moves.count);
    if (unsnappedX) this.excess.extend(moves.count);
    this.states.data[at + FIRST_MOVE] = place;
    for (let move = 0; move < moves.count; move++) {
      grid.fold(moves.xs[move], moves.ys[move]);
      if (this.isExcluded(state, grid.x, grid.y)) continue;
      if (unsnappedX) this.excess.data[place] = unsnappedX[move] - grid.x;
      this.targets.data[place++] = this.stateAt(grid.x, grid.y);
    }
    this.states.data[at + END_MOVE] = place;
  }

  stateAt(x: number, y: number): number {
    const index = this.grid.indexOf(x, y);
    if (this.numbers[index] === START) this.numbers[index] = this.newState(x, y);
    return this.numbers[index];
  }

  isExcluded(state: number, x: number, y: number): boolean {
    const { grid, excluded } = this;
    if (excluded.size === 0) return false;
    const from = state === START ? grid.start : grid.indexOf(this.xOf(state), this.yOf(state));
    return excluded.has(moveKey(grid, from, grid.indexOf(x, y)));
  }

  private newState(x: number, y: number): number {
    const at = this.states.extend(FIELDS);
    const { data } = this.states;
    data[at + X] = x;
    data[at + Y] = y;
    data[at + FIRST_MOVE] = UNLISTED;
    return this.count++;
  }
}
