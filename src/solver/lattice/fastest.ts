// The search for the top speed. Only which velocities can be reached at each tick matters, so it is breadth first.

import { hypot } from '../../math/functions.ts';
import { GrowableArray } from '../growable-array.ts';
import type { Grid } from './grid.ts';
import type { Lattice, Outcome } from './passes.ts';

// A node is a velocity at the tick at which it was found, and the node that led to it.
type Nodes = GrowableArray<Int32Array>;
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
  const { problem, search, moves, grid } = lattice;
  const nodes: Nodes = new GrowableArray(Int32Array);
  nodes.data.set([grid.startX, grid.startY].map(Math.round), nodes.extend(NODE));
  // A bit for each velocity, set in all its mirror images.
  const holdable = new Int32Array(grid.size / 32);
  let present: Int32Array | undefined;
  let top = hypot(problem.x, problem.y);
  // The last tick's holdable nodes begin at `first`, and its transient ones at `transient`.
  let [first, transient, end] = [START, START, nodes.length];
  let [bestHoldable, best] = [-1, -1];
  for (let tick = 1; tick <= problem.ticks && first < end; tick++) {
    const floor = Math.max(0, floorAt(tick, top));
    moves.floor = floor * floor;
    const before = moves.work;
    let nextTransient = end;
    for (const isHoldable of [true, false]) {
      nextTransient = nodes.length;
      if (!isHoldable && transient === end) break;
      // A transient velocity is of no use where the same one is holdable.
      if (!isHoldable) {
        present ??= new Int32Array(holdable.length);
        present.set(holdable);
        moves.work += holdable.length / 32;
      }
      moves.taken = isHoldable ? holdable : present;
      for (let node = isHoldable ? first : transient; node < end; node += NODE * BATCH) {
        expand(lattice, nodes, node, Math.min(node + NODE * BATCH, end), transient, isHoldable);
        if (moves.work > lattice.mostWork || nodes.bytes + 2 * holdable.byteLength > search.memoryLeft)
          return 'too large';
        if (search.due) await search.reportOrAbort({ stage, done: tick / problem.ticks, best: top });
      }
    }
    // In the air a frontier seldom shrinks before the last third, so a pass that will not finish is given up early.
    const isTypical = problem.medium === 'air' && transient === end;
    const toCome = isTypical ? (moves.work - before) * ((2 * problem.ticks) / 3 - tick) : 0;
    if (moves.work + toCome > lattice.mostWork) return 'too large';
    [first, transient, end] = [end, nextTransient, nodes.length];
    bestHoldable = fastest(nodes, bestHoldable, first, transient);
    best = fastest(nodes, bestHoldable, transient, end);
    if (best < 0) return 'nothing';
    top = speedAt(nodes, best);
  }
  return { value: top, cells: pathTo(lattice, nodes, best) };
}

/** Follows those nodes of a range that are holdable, or those that are not. All before `transient` are. */
function expand(
  lattice: Lattice,
  nodes: Nodes,
  first: number,
  end: number,
  transient: number,
  isHoldable: boolean,
): void {
  const { moves, grid } = lattice;
  for (let node = first; node < end; node += NODE) {
    if (node === START) moves.from(grid.startX, grid.startY);
    else moves.from(nodes.data[node + X], nodes.data[node + Y]);
    if (isHoldable !== (node < transient || canHold(lattice, nodes, node))) continue;
    moves.list();
    for (let move = 0; move < moves.count; move++) add(lattice, nodes, moves.xs[move], moves.ys[move], node);
  }
}

/** The moves must be set to the node's velocity. */
function canHold({ moves, grid }: Lattice, nodes: Nodes, node: number): boolean {
  const index = indexOf(grid, nodes, node);
  return index >= 0 && moves.reaches(nodes.data[node + X], nodes.data[node + Y]) && !grid.isExcluded(index, index);
}

function add({ grid, moves }: Lattice, nodes: Nodes, anyX: number, anyY: number, parent: number): void {
  const taken = moves.taken as Int32Array;
  const index = grid.fold(anyX, anyY);
  const { x, y } = grid;
  if (taken[index >> 5] & (1 << (index & 31)) || grid.isExcluded(indexOf(grid, nodes, parent), index)) return;
  for (let image = 0; image < grid.images; image++) {
    grid.mirror(x, y, image);
    if (!grid.contains(grid.x, grid.y)) continue;
    const at = grid.indexOf(grid.x, grid.y);
    taken[at >> 5] |= 1 << (at & 31);
  }
  const node = nodes.extend(NODE);
  nodes.data[node + X] = x;
  nodes.data[node + Y] = y;
  nodes.data[node + PARENT] = parent;
}

function indexOf(grid: Grid, { data }: Nodes, node: number): number {
  return node === START ? grid.start : grid.indexOf(data[node + X], data[node + Y]);
}

const speedAt = ({ data }: Nodes, node: number): number => hypot(data[node + X], data[node + Y]);

/** The fastest of `rival`, which may be -1, and a range of nodes. */
function fastest(nodes: Nodes, rival: number, first: number, end: number): number {
  let best = rival;
  for (let node = first; node < end; node += NODE) {
    if (best < 0 || speedAt(nodes, node) > speedAt(nodes, best)) best = node;
  }
  return best;
}

/** A path that ends early has a velocity in it that a tick can hold, and the spare ticks are spent there. */
function pathTo(lattice: Lattice, nodes: Nodes, last: number): [number, number][] {
  const { data } = nodes;
  const path = [last];
  while (path[0] !== START) path.unshift(data[path[0] + PARENT]);
  const kept = path.findIndex((node) => {
    lattice.moves.from(data[node + X], data[node + Y]);
    return canHold(lattice, nodes, node);
  });
  path.splice(kept + 1, 0, ...Array<number>(lattice.problem.ticks + 1 - path.length).fill(path[kept]));
  return path.slice(1).map((node) => [data[node + X], data[node + Y]]);
}
