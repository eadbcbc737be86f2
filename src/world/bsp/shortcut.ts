import type { BspTree } from '../bsp-tree.ts';
import { QUAKE3_GAP } from '../trace.ts';
import { LARGEST_CELL_BOX } from './limits.ts';
import type { TreeTrace } from './queries.ts';

const GAP = QUAKE3_GAP;
const LARGEST = LARGEST_CELL_BOX;
/** Keeps the witness just short of the rival hit. */
const SHORT_OF_RIVAL = 255 / 256;
/** Covers the rounding of the tree's pieces: a fixed part, and 16 or more float32 steps of the coordinate. */
const SAFETY = 1 / 256;
const SAFETY_PER_UNIT = 2 ** -19;

/**
 * Proves, without walking the tree, that the walk would test `solid`.
 *
 * Take a witness: a point of the sweep before `trace.rival`, the first hit on anything else. If the box
 * there overlaps a leaf's cell, every node above passes the witness down towards that leaf, and no hit can
 * come early enough to cut the walk short. False means only that no proof was found.
 */
export function treeMustVisit(trace: TreeTrace, tree: BspTree, solid: number): boolean {
  const { start, end, rival } = trace;
  const { half } = trace.hull;
  if (rival === 0 || half[0] > LARGEST || half[1] > LARGEST || half[2] > LARGEST) return false;
  const share = rival * SHORT_OF_RIVAL;
  const travelX = end[0] - start[0];
  const travelY = end[1] - start[1];
  const travelZ = end[2] - start[2];
  const x = start[0] + travelX * share;
  const y = start[1] + travelY * share;
  const z = start[2] + travelZ * share;
  const reachX = half[0] - SAFETY - (Math.abs(start[0]) + Math.abs(travelX)) * SAFETY_PER_UNIT;
  const reachY = half[1] - SAFETY - (Math.abs(start[1]) + Math.abs(travelY)) * SAFETY_PER_UNIT;
  const reachZ = half[2] - SAFETY - (Math.abs(start[2]) + Math.abs(travelZ)) * SAFETY_PER_UNIT;
  // A sweep that leaves the back of a node loses it early, by a sign slip in the original.
  const lowX = x - reachX + (travelX > 0 ? GAP : -GAP);
  const lowY = y - reachY + (travelY > 0 ? GAP : -GAP);
  const lowZ = z - reachZ + (travelZ > 0 ? GAP : -GAP);

  const { cells, firstLeaf, solidLeaves } = tree;
  const first = firstLeaf[solid];
  const last = firstLeaf[solid + 1] - 1;
  let listed = Math.max(first, Math.min(trace.lastWitness, last));
  for (let left = last - first; left >= 0; left--, listed = listed === last ? first : listed + 1) {
    const at = 6 * solidLeaves[listed];
    const inCell =
      cells[at] <= x + reachX + GAP &&
      cells[at + 3] >= lowX &&
      cells[at + 1] <= y + reachY + GAP &&
      cells[at + 4] >= lowY &&
      cells[at + 2] <= z + reachZ + GAP &&
      cells[at + 5] >= lowZ;
    if (inCell) {
      trace.lastWitness = listed;
      return true;
    }
  }
  return false;
}
