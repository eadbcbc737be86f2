// The search for distance: at each tick, the furthest that a player with each velocity can have come.

import { hypot } from '../../math/functions.ts';
import { GrowableArray } from '../growable-array.ts';
import type { DistanceBound } from '../straight/bound.ts';
import { MoveTable, START } from './move-table.ts';
import type { Lattice, Outcome } from './passes.ts';

// An entry of the history is a state at one tick, and the entry that led to it.
const STATE = 0;
const PARENT = 1;
const ENTRY = 2;
/** The clock is read once in this many entries. */
const BATCH = 256;
/** What following a listed move costs, in cells tried. */
const MOVE_WORK = 1 / 4;
/** A beam keeps few velocities with the same y, so that it keeps many headings. */
const MOST_OF_A_ROW = 3;
const BYTES_A_STATE = 96;
const UNREACHED = -Infinity;

/** States that cannot come as far as `goal` are dropped. So are all but `width`, which makes the pass a beam. */
export async function findFurthest(
  lattice: Lattice,
  bound: DistanceBound,
  stage: string,
  goal: number,
  width: number,
): Promise<Outcome> {
  const { problem, search, moves } = lattice;
  const frontier = new Frontier(lattice, bound);
  const best = Number.isFinite(goal) ? goal : undefined;
  for (let tick = 1; tick <= problem.ticks; tick++) {
    const left = problem.ticks - tick;
    let followed = 0;
    for (let entry = frontier.first; entry < frontier.history.length; entry += ENTRY * BATCH) {
      followed += frontier.follow(entry, Math.min(entry + ENTRY * BATCH, frontier.history.length));
      // A frontier seldom shrinks before the last third, so a pass that will not finish is given up early.
      const toCome = MOVE_WORK * followed * Math.max(1, left - problem.ticks / 3);
      if (moves.work + toCome > lattice.mostWork || frontier.bytes > search.memoryLeft) return 'too large';
      if (search.due) await search.reportOrAbort({ stage, done: tick / problem.ticks, best });
    }
    moves.work += MOVE_WORK * followed;
    if (moves.fillsLeft) frontier.fillLeft(left, goal);
    frontier.advance(left, goal, width);
    if (frontier.first === frontier.history.length) return 'nothing';
  }
  return frontier.best();
}

class Frontier {
  readonly history: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  /** Where the last tick's entries begin. */
  first = 0;
  private readonly lattice: Lattice;
  private readonly table: MoveTable;
  private readonly bound: DistanceBound;
  private readonly seconds: number;
  /** Of the last tick's entries. Distances are summed as speeds, and times `seconds` they are units. */
  private sums = new Float64Array(1);
  // By state, what `bound` needs.
  private readonly bySpeed: Float64Array[] = [];
  private readonly growthTicks: number[] = [];
  // By state, for the coming tick.
  private readonly reached: number[] = [];
  private readonly parents: number[] = [];
  private found: number[] = [];

  constructor(lattice: Lattice, bound: DistanceBound) {
    this.lattice = lattice;
    this.table = new MoveTable(lattice.grid, lattice.moves);
    this.bound = bound;
    this.seconds = lattice.limit.limits[lattice.problem.medium][0].seconds;
    this.history.extend(ENTRY);
  }

  get bytes(): number {
    return this.table.bytes + this.bound.bySpeed.bytes + this.history.bytes + BYTES_A_STATE * this.table.xs.length;
  }

  /** Returns how many moves it followed. */
  follow(first: number, end: number): number {
    const { table, sums } = this;
    const history = this.history.data;
    for (let entry = first; entry < end; entry += ENTRY) table.list(history[entry + STATE]);
    this.addNewStates();
    const { reached, parents, found } = this;
    const targets = table.targets.data;
    const excess = table.excess.data;
    let followed = 0;
    for (let entry = first; entry < end; entry += ENTRY) {
      const state = history[entry + STATE];
      const sum = sums[(entry - this.first) >> 1];
      const last = table.endMoves[state];
      followed += last - table.firstMoves[state];
      for (let move = table.firstMoves[state]; move < last; move++) {
        const target = targets[move];
        const further = sum + excess[move];
        const before = reached[target];
        if (further <= before) continue;
        if (before === UNREACHED) found.push(target);
        reached[target] = further;
        parents[target] = entry;
      }
    }
    return followed;
  }

  /**
   * Lets a path to a velocity go to any other in its row with less x, if that can still beat the goal. On the
   * ground the game all but allows this, so a row needs only its two rightmost moves, not fifty.
   */
  fillLeft(left: number, goal: number): void {
    const rows = new Map<number, number[]>();
    for (const state of this.found) {
      const [x, y] = [this.table.xs[state], this.table.ys[state]];
      const row = rows.get(y);
      if (row === undefined) rows.set(y, [x, x]);
      else if (x < row[0]) row[0] = x;
      else if (x > row[1]) row[1] = x;
    }
    for (const [y, [first, last]] of rows) this.fillRow(y, first, last, left, goal);
  }

  private fillRow(y: number, first: number, last: number, left: number, goal: number): void {
    const { table, seconds, history } = this;
    const { grid, moves } = this.lattice;
    // No real move ends further left.
    const end = first - moves.span;
    let best = UNREACHED;
    let parent = START;
    for (let x = last; x >= end && (x >= first || grid.allows(x, y)); x--) {
      const state = table.stateAt(x, y);
      if (state === this.bySpeed.length) this.addNewStates();
      const before = this.reached[state];
      moves.work++;
      if (before >= best) {
        best = before;
        parent = this.parents[state];
      } else if ((best + x) * seconds + this.ahead(state, left) <= goal) {
        // Further left is only worse, until the backward speed passes this forward one.
        if (x <= first && x >= -end) return;
      } else if (!grid.isExcluded(table.indexOf(history.data[parent + STATE]), grid.indexOf(x, y))) {
        if (before === UNREACHED) this.found.push(state);
        this.reached[state] = best;
        this.parents[state] = parent;
      }
    }
  }

  /** Makes entries of the states that were reached and are worth keeping, with `left` ticks to go. */
  advance(left: number, goal: number, width: number): void {
    const { table, reached, parents, found, seconds, history } = this;
    const potentials = new Float64Array(found.length);
    for (let at = 0; at < found.length; at++) {
      reached[found[at]] += table.xs[found[at]];
      potentials[at] = reached[found[at]] * seconds + this.ahead(found[at], left);
    }
    if (found.length > width) this.narrow(potentials, width);
    this.first = history.length;
    this.sums = new Float64Array(found.length);
    for (let at = 0, kept = 0; at < found.length; at++) {
      const state = found[at];
      if (potentials[at] > goal) {
        const entry = history.extend(ENTRY);
        history.data[entry + STATE] = state;
        history.data[entry + PARENT] = parents[state];
        this.sums[kept++] = reached[state];
      }
      reached[state] = UNREACHED;
    }
    this.found = [];
  }

  /** Drops the states that do not fit in a beam, by giving them no potential. */
  private narrow(potentials: Float64Array, width: number): void {
    const order = Int32Array.from(potentials.keys()).sort((a, b) => potentials[b] - potentials[a]);
    const inRow = new Map<number, number>();
    let kept = 0;
    for (const at of order) {
      const row = this.table.ys[this.found[at]];
      const count = (inRow.get(row) ?? 0) + 1;
      inRow.set(row, count);
      if (count > MOST_OF_A_ROW || ++kept > width) potentials[at] = UNREACHED;
    }
  }

  /** The most distance that can follow a state in `ticks`. */
  private ahead(state: number, ticks: number): number {
    return this.bound.ahead(this.bySpeed[state], this.table.xs[state], this.growthTicks[state], ticks);
  }

  /** Call it after anything that may add states to the table. */
  private addNewStates(): void {
    const { table, bound, bySpeed } = this;
    for (let state = bySpeed.length; state < table.xs.length; state++) {
      bySpeed.push(bound.bySpeed.from(hypot(table.xs[state], table.ys[state])));
      this.growthTicks.push(bound.growthTicks(bySpeed[state], table.xs[state]));
      this.reached.push(UNREACHED);
      this.parents.push(START);
    }
  }

  best(): Outcome {
    const { data, length } = this.history;
    const sums = this.sums.subarray(0, (length - this.first) / ENTRY);
    const most = sums.reduce((a, b) => Math.max(a, b));
    const cells: [number, number][] = [];
    for (let entry = this.first + ENTRY * sums.indexOf(most); entry !== START; entry = data[entry + PARENT]) {
      cells.push([this.table.xs[data[entry + STATE]], this.table.ys[data[entry + STATE]]]);
    }
    return { value: most * this.seconds, cells: cells.reverse() };
  }
}
