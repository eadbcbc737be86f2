// The search for the top speed. Only which velocities can be reached at each tick matters, so it is breadth first.

import { hypot } from '../../math/functions.ts';
import { GrowableArray } from '../growable-array.ts';
import { type Lattice, moveKey, type Outcome } from './lattice.ts';

// A node is a velocity at the tick at which it was found, and the node that led to it.
const X = 0;
const Y = 1;
const PARENT = 2;
const NODE = 3;
const START = 0;
/** The clock is read once in this many nodes. */
const BATCH = 256;

export interface SpeedPass {
  readonly stage: string;
  /** The least speed that is kept after a tick, given the most before it. */
  floorAt(tick: number, top: number): number;
}

/**
 * A velocity is *lasting* if a tick can keep it, or if it follows from a lasting one. It can then be had at
 * every later tick too, so it is expanded only once. The others are *passing*, and found anew at each tick.
 */
export async function findFastest(lattice: Lattice, pass: SpeedPass): Promise<Outcome> {
  const { problem, search, moves } = lattice;
  const tree = new Tree(lattice);
  let top = hypot(problem.x, problem.y);
  // The last tick's lasting nodes begin at `first`, and its passing ones at `passing`.
  let [first, passing, end] = [START, START, tree.nodes.length];
  let [bestLasting, best] = [-1, -1];
  for (let tick = 1; tick <= problem.ticks && first < end; tick++) {
    const floor = Math.max(0, pass.floorAt(tick, top));
    moves.floor = floor * floor;
    const before = moves.work;
    let nextPassing = end;
    for (const lasts of [true, false]) {
      nextPassing = tree.nodes.length;
      if (!lasts && passing === end) break;
      tree.begin(lasts);
      for (let node = lasts ? first : passing; node < end; node += NODE * BATCH) {
        tree.expand(node, Math.min(node + NODE * BATCH, end), passing, lasts);
        if (moves.work > lattice.mostWork || tree.bytes > search.memoryLeft) return 'too large';
        if (search.due) await search.reportOrAbort({ stage: pass.stage, done: tick / problem.ticks, best: top });
      }
    }
    // In the air a frontier seldom shrinks before the last third, so a pass that will not finish is given up early.
    const isTypical = problem.medium === 'air' && passing === end;
    const toCome = isTypical ? (moves.work - before) * ((2 * problem.ticks) / 3 - tick) : 0;
    if (moves.work + toCome > lattice.mostWork) return 'too large';
    [first, passing, end] = [end, nextPassing, tree.nodes.length];
    bestLasting = tree.fastest(bestLasting, first, passing);
    best = tree.fastest(bestLasting, passing, end);
    if (best < 0) return 'nothing';
    top = tree.speedOf(best);
  }
  return { value: top, cells: tree.pathTo(best) };
}

class Tree {
  readonly nodes: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  /** A bit for each velocity, set in all its mirror images. */
  readonly lasting: Int32Array;
  private present: Int32Array | undefined;
  private readonly lattice: Lattice;

  constructor(lattice: Lattice) {
    this.lattice = lattice;
    this.lasting = new Int32Array(lattice.grid.size / 32);
    this.nodes.extend(NODE);
    lattice.grid.fold(Math.round(lattice.problem.x), Math.round(lattice.problem.y));
    this.nodes.data.set([lattice.grid.x, lattice.grid.y]);
  }

  get bytes(): number {
    return this.nodes.bytes + 2 * this.lasting.byteLength;
  }

  /** A passing velocity is of no use where the same one lasts. */
  begin(lasts: boolean): void {
    const { moves } = this.lattice;
    moves.taken = this.lasting;
    if (lasts) return;
    this.present ??= new Int32Array(this.lasting.length);
    this.present.set(this.lasting);
    moves.taken = this.present;
    moves.work += this.lasting.length / 32;
  }

  /** Follows those nodes of a range that last, or those that do not. All before `passing` do. */
  expand(first: number, end: number, passing: number, lasts: boolean): void {
    const { moves, problem, grid } = this.lattice;
    for (let node = first; node < end; node += NODE) {
      if (node === START) {
        const [x, y] = [Math.abs(problem.x), Math.abs(problem.y)];
        moves.from(Math.max(x, y), Math.min(x, y));
      } else moves.from(this.nodes.data[node + X], this.nodes.data[node + Y]);
      if (lasts !== (node < passing || this.canKeep(node))) continue;
      moves.list();
      for (let move = 0; move < moves.count; move++) {
        grid.fold(moves.xs[move], moves.ys[move]);
        this.add(grid.x, grid.y, node);
      }
    }
  }

  /** The moves must have met the node's velocity. */
  private canKeep(node: number): boolean {
    const { moves, grid, excluded } = this.lattice;
    if (this.indexOf(node) < 0 || !moves.reaches(this.nodes.data[node + X], this.nodes.data[node + Y])) return false;
    return excluded.size === 0 || !excluded.has(moveKey(grid, this.indexOf(node), this.indexOf(node)));
  }

  private add(x: number, y: number, parent: number): void {
    const { grid, moves, excluded } = this.lattice;
    const taken = moves.taken as Int32Array;
    const index = grid.indexOf(x, y);
    if (taken[index >> 5] & (1 << (index & 31))) return;
    if (excluded.size > 0 && excluded.has(moveKey(grid, this.indexOf(parent), index))) return;
    for (let image = 0; image < grid.images; image++) {
      grid.mirror(x, y, image);
      if (!grid.holds(grid.x, grid.y)) continue;
      const at = grid.indexOf(grid.x, grid.y);
      taken[at >> 5] |= 1 << (at & 31);
    }
    const node = this.nodes.extend(NODE);
    const { data } = this.nodes;
    data[node + X] = x;
    data[node + Y] = y;
    data[node + PARENT] = parent;
  }

  private indexOf(node: number): number {
    const { data } = this.nodes;
    const { grid } = this.lattice;
    return node === START ? grid.start : grid.indexOf(data[node + X], data[node + Y]);
  }

  speedOf(node: number): number {
    return hypot(this.nodes.data[node + X], this.nodes.data[node + Y]);
  }

  /** Of `rival`, which may be -1, and a range of nodes. */
  fastest(rival: number, first: number, end: number): number {
    let best = rival;
    let top = rival < 0 ? -1 : this.speedOf(rival);
    for (let node = first; node < end; node += NODE) {
      const speed = this.speedOf(node);
      if (speed <= top) continue;
      best = node;
      top = speed;
    }
    return best;
  }

  /** A path that ends early has a velocity in it that a tick can keep, and the spare ticks are spent there. */
  pathTo(last: number): [number, number][] {
    const { data } = this.nodes;
    const { moves, problem } = this.lattice;
    const path: number[] = [];
    for (let node = last; node !== START; node = data[node + PARENT]) path.push(node);
    path.push(START);
    path.reverse();
    const kept = path.findIndex((node) => {
      moves.from(data[node + X], data[node + Y]);
      return this.canKeep(node);
    });
    const waiting: number[] = Array(problem.ticks + 1 - path.length).fill(path[kept]);
    path.splice(kept + 1, 0, ...waiting);
    return path.slice(1).map((node) => [data[node + X], data[node + Y]]);
  }
}
