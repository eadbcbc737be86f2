// The search for the top speed. Only which velocities can be reached at each tick matters, so it is breadth first.

import { hypot } from '../../math/functions.ts';
import { GrowableArray } from '../growable-array.ts';
import type { Lattice, Outcome } from './lattice.ts';

// A node is a velocity at the tick at which it was found, and the node that led to it.
const X = 0;
const Y = 1;
const PARENT = 2;
const NODE = 3;
const START = 0;
/** The clock is read once in this many nodes. */
const BATCH = 256;

/** The least speed that is kept after a tick, given the most before it. */
export type SpeedFloor = (tick: number, top: number) => number;

/**
 * A velocity is *holdable* if a tick can hold it, or if it follows from a holdable one. It can then be had at
 * every later tick too, so it is expanded only once. The others are *transient*, and found anew at each tick.
 */
export async function findFastest(lattice: Lattice, stage: string, floorAt: SpeedFloor): Promise<Outcome> {
  const { problem, search, moves } = lattice;
  const tree = new Tree(lattice);
  let top = hypot(problem.x, problem.y);
  // The last tick's holdable nodes begin at `first`, and its transient ones at `transient`.
  let [first, transient, end] = [START, START, tree.nodes.length];
  let [bestHoldable, best] = [-1, -1];
  for (let tick = 1; tick <= problem.ticks && first < end; tick++) {
    const floor = Math.max(0, floorAt(tick, top));
    moves.floor = floor * floor;
    const before = moves.work;
    let nextTransient = end;
    for (const isHoldable of [true, false]) {
      nextTransient = tree.nodes.length;
      if (!isHoldable && transient === end) break;
      tree.begin(isHoldable);
      for (let node = isHoldable ? first : transient; node < end; node += NODE * BATCH) {
        tree.expand(node, Math.min(node + NODE * BATCH, end), transient, isHoldable);
        if (moves.work > lattice.mostWork || tree.bytes > search.memoryLeft) return 'too large';
        if (search.due) await search.reportOrAbort({ stage, done: tick / problem.ticks, best: top });
      }
    }
    // In the air a frontier seldom shrinks before the last third, so a pass that will not finish is given up early.
    const isTypical = problem.medium === 'air' && transient === end;
    const toCome = isTypical ? (moves.work - before) * ((2 * problem.ticks) / 3 - tick) : 0;
    if (moves.work + toCome > lattice.mostWork) return 'too large';
    [first, transient, end] = [end, nextTransient, tree.nodes.length];
    bestHoldable = tree.fastest(bestHoldable, first, transient);
    best = tree.fastest(bestHoldable, transient, end);
    if (best < 0) return 'nothing';
    top = tree.speedOf(best);
  }
  return { value: top, cells: tree.pathTo(best) };
}

class Tree {
  readonly nodes: GrowableArray<Int32Array> = new GrowableArray(Int32Array);
  /** A bit for each velocity, set in all its mirror images. */
  readonly holdable: Int32Array;
  private present: Int32Array | undefined;
  private readonly lattice: Lattice;

  constructor(lattice: Lattice) {
    this.lattice = lattice;
    this.holdable = new Int32Array(lattice.grid.size / 32);
    this.nodes.extend(NODE);
    this.nodes.data.set([lattice.grid.startX, lattice.grid.startY].map(Math.round));
  }

  get bytes(): number {
    return this.nodes.bytes + 2 * this.holdable.byteLength;
  }

  /** A transient velocity is of no use where the same one is holdable. */
  begin(isHoldable: boolean): void {
    const { moves } = this.lattice;
    moves.taken = this.holdable;
    if (isHoldable) return;
    this.present ??= new Int32Array(this.holdable.length);
    this.present.set(this.holdable);
    moves.taken = this.present;
    moves.work += this.holdable.length / 32;
  }

  /** Follows those nodes of a range that are holdable, or those that are not. All before `transient` are. */
  expand(first: number, end: number, transient: number, isHoldable: boolean): void {
    const { moves, grid } = this.lattice;
    for (let node = first; node < end; node += NODE) {
      if (node === START) moves.from(grid.startX, grid.startY);
      else moves.from(this.nodes.data[node + X], this.nodes.data[node + Y]);
      if (isHoldable !== (node < transient || this.canHold(node))) continue;
      moves.list();
      for (let move = 0; move < moves.count; move++) this.add(moves.xs[move], moves.ys[move], node);
    }
  }

  /** The moves must be set to the node's velocity. */
  private canHold(node: number): boolean {
    const { moves, grid } = this.lattice;
    if (this.indexOf(node) < 0 || !moves.reaches(this.nodes.data[node + X], this.nodes.data[node + Y])) return false;
    return !grid.isExcluded(this.indexOf(node), this.indexOf(node));
  }

  private add(anyX: number, anyY: number, parent: number): void {
    const { grid, moves } = this.lattice;
    const taken = moves.taken as Int32Array;
    const index = grid.fold(anyX, anyY);
    const { x, y } = grid;
    if (taken[index >> 5] & (1 << (index & 31)) || grid.isExcluded(this.indexOf(parent), index)) return;
    for (let image = 0; image < grid.images; image++) {
      grid.mirror(x, y, image);
      if (!grid.contains(grid.x, grid.y)) continue;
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

  /** The fastest of `rival`, which may be -1, and a range of nodes. */
  fastest(rival: number, first: number, end: number): number {
    let best = rival;
    for (let node = first; node < end; node += NODE)
      if (best < 0 || this.speedOf(node) > this.speedOf(best)) best = node;
    return best;
  }

  /** A path that ends early has a velocity in it that a tick can hold, and the spare ticks are spent there. */
  pathTo(last: number): [number, number][] {
    const { data } = this.nodes;
    const { moves, problem } = this.lattice;
    const path = [last];
    while (path[0] !== START) path.unshift(data[path[0] + PARENT]);
    const kept = path.findIndex((node) => {
      moves.from(data[node + X], data[node + Y]);
      return this.canHold(node);
    });
    const waiting: number[] = Array(problem.ticks + 1 - path.length).fill(path[kept]);
    path.splice(kept + 1, 0, ...waiting);
    return path.slice(1).map((node) => [data[node + X], data[node + Y]]);
  }
}
