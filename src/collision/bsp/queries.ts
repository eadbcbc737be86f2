import type { Vec3 } from '../../math/vec3.ts';
import type { BspTree } from '../bsp-tree.ts';
import type { Trace } from '../trace.ts';
import { findPool } from './pool.ts';
import { treeMustVisit } from './shortcut.ts';
import { leafAt, sweepTree, treeHoldsBox } from './walk.ts';

/** A trace that a map's tree can lead from solid to solid, in Quake 3's order. Its swept bounds are `nearby.box`. */
export interface TreeTrace extends Trace {
  /** The middle of the box at `from` and at `to`. */
  readonly start: Float64Array;
  readonly end: Float64Array;
  /** The plane of the best hit so far, or -1. */
  plane: number;
  /** The fraction of the first hit that would give another answer than the best; 1 if there is none. */
  rival: number;
  /** The place in `solidLeaves` that last served as proof of a visit. Only an order of testing. */
  lastWitness: number;
  /** Whether the swept bounds come close enough to a solid's for it to be tested. */
  comesNear(solid: number): boolean;
  /** Sweeps against a solid, and keeps the hit if it is the best so far. */
  sweepSolid(solid: number): boolean;
  isHeldBy(solid: number): boolean;
}

/** The questions put to a map's tree. They come with the tree, so that a bundle without maps has none of them. */
export interface TreeQueries {
  sweep(trace: TreeTrace, tree: BspTree): void;
  holdsBox(trace: TreeTrace, tree: BspTree): boolean;
  mustVisit(trace: TreeTrace, tree: BspTree, solid: number): boolean;
  leafAt(point: Vec3, tree: BspTree): number;
  findPool(trace: Trace, tree: BspTree, point: Vec3): boolean;
}

export const treeQueries: TreeQueries = {
  sweep: sweepTree,
  holdsBox: treeHoldsBox,
  mustVisit: treeMustVisit,
  leafAt,
  findPool,
};
