import type { BspTree } from '../bsp-tree.ts';
import { QUAKE3_GAP } from '../trace.ts';
import { LARGEST_CELL_BOX } from './limits.ts';
import type { TreeTrace } from './queries.ts';

const GAP = QUAKE3_GAP;
/** Keeps the witness just short of the rival hit. */
const SHORT_OF_RIVAL = 63 / 64;
/** Covers the rounding of the tree's pieces: a fixed part, and 16 or more float32 steps of the coordinate. */
const SAFETY = 1 / 256;
const SAFETY_PER_UNIT = 2 ** -19;

/** What a cell must span for the witness to be in it: its highest possible mins, then its lowest possible maxs. */
const needed = new Float64Array(6);

/**
 * Proves, without walking the tree, that the walk would test `solid`.
 *
 * Take a witness: a point of the sweep before `trace.rival`, the first hit on anything else. If the box
 * there overlaps a leaf's cell, every node above passes the witness down towards that leaf, and no hit can
 * come early enough to cut the walk short. False means only that no proof was found.
 */
export function treeMustVisit(trace: TreeTrace, tree: BspTree, solid: number): boolean {
  const { start, end } = trace;
  const { half } = trace.hull;
  if (trace.rival === 0) return false;
  const share = trace.rival * SHORT_OF_RIVAL;
  for (let axis = 0; axis < 3; axis++) {
    if (half[axis] > LARGEST_CELL_BOX) return false;
    const travel = end[axis] - start[axis];
    const witness = start[axis] + travel * share;
    const reach = half[axis] - SAFETY - (Math.abs(start[axis]) + Math.abs(travel)) * SAFETY_PER_UNIT;
    needed[axis] = witness + reach + GAP;
    // A sweep that leaves the back of a node loses it early, by a sign slip in the original.
    needed[3 + axis] = witness - reach + (travel > 0 ? GAP : -GAP);
  }

  const { cells, firstLeaf, solidLeaves } = tree;
  for (let listed = firstLeaf[solid]; listed < firstLeaf[solid + 1]; listed++) {
    const at = 6 * solidLeaves[listed];
    const inCell =
      cells[at] <= needed[0] &&
      cells[at + 3] >= needed[3] &&
      cells[at + 1] <= needed[1] &&
      cells[at + 4] >= needed[4] &&
      cells[at + 2] <= needed[2] &&
      cells[at + 5] >= needed[5];
    if (inCell) return true;
  }
  return false;
}
