import { GrowableArray } from '../growable-array.ts';
import type { Grid } from './grid.ts';

const UNLISTED = -1;
const BYTES_A_STATE = 48;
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
  /** By state: its velocity, and where its moves begin and end in `targets`. */
  readonly xs: number[] = [0];
  readonly ys: number[] = [0];
  readonly firstMoves: number[] = [UNLISTED];
  readonly endMoves: number[] = [UNLISTED];
  /** Each move's target, and how much greater than the target's own x it can be before snapping. */
  readonly targets: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  readonly excess: GrowableArray<Float32Array> = new GrowableArray(Float32Array);
  private readonly grid: Grid;
  private readonly moves: MoveLister;
  private readonly numbers: Int32Array;

  constructor(grid: Grid, moves: MoveLister) {
    this.grid = grid;
    this.moves = moves;
    this.numbers = new Int32Array(grid.size);
  }

  get bytes(): number {
    return this.numbers.byteLength + BYTES_A_STATE * this.xs.length + this.targets.bytes + this.excess.bytes;
  }

  list(state: number): void {
    if (this.firstMoves[state] !== UNLISTED) return;
    const { moves, grid } = this;
    if (state === START) moves.listFrom(grid.startX, grid.startY);
    else moves.listFrom(this.xs[state], this.ys[state]);
    const unsnappedX = moves.tracksX ? moves.unsnappedX : undefined;
    const from = this.indexOf(state);
    let place = this.targets.extend(moves.count);
    if (unsnappedX) this.excess.extend(moves.count);
    this.firstMoves[state] = place;
    for (let move = 0; move < moves.count; move++) {
      if (grid.isExcluded(from, grid.fold(moves.xs[move], moves.ys[move]))) continue;
      if (unsnappedX) this.excess.data[place] = unsnappedX[move] - grid.x;
      this.targets.data[place++] = this.stateAt(grid.x, grid.y);
    }
    this.endMoves[state] = place;
  }

  stateAt(x: number, y: number): number {
    const index = this.grid.indexOf(x, y);
    if (this.numbers[index] === START) {
      this.numbers[index] = this.xs.length;
      this.xs.push(x);
      this.ys.push(y);
      this.firstMoves.push(UNLISTED);
      this.endMoves.push(UNLISTED);
    }
    return this.numbers[index];
  }

  /** A state's place in the grid. */
  indexOf(state: number): number {
    return state === START ? this.grid.start : this.grid.indexOf(this.xs[state], this.ys[state]);
  }
}
