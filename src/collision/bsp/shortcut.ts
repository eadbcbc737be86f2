import { QUAKE3_GAP, type Trace } from '../trace.ts';
import { LARGEST_CELL_BOX } from './limits.ts';
import type { TreeTracer } from './queries.ts';
import type { BspTree } from './tree.ts';

const f = Math.fround;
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
 * Take a witness: a point of the sweep before `tracer.rival`, the first hit on anything else. If the box
 * there overlaps a leaf's cell, every node above passes the witness down towards that leaf, and no hit can
 * come early enough to cut the walk short. False means only that no proof was found.
 */
export function treeMustVisit(tracer: TreeTracer, trace: Trace, tree: BspTree, solid: number): boolean {
  const { start, end, rival } = tracer;
  const { half } = trace.hull;
  if (rival === 0 || half[0] > LARGEST || half[1] > LARGEST || half[2] > LARGEST) return false;
  const reachX = half[0] + GAP;
  const reachY = half[1] + GAP;
  const reachZ = half[2] + GAP;
  let lowX = start[0] - reachX;
  let lowY = start[1] - reachY;
  let lowZ = start[2] - reachZ;
  let highX = start[0] + reachX;
  let highY = start[1] + reachY;
  let highZ = start[2] + reachZ;
  // The start is passed down without rounding, so it serves even a box that rests exactly at the gap.
  if (trace.fraction > 0 || f(reachX) !== reachX || f(reachY) !== reachY || f(reachZ) !== reachZ) {
    const share = rival * SHORT_OF_RIVAL;
    const x = end[0] - start[0];
    const y = end[1] - start[1];
    const z = end[2] - start[2];
    const safetyX = SAFETY + (Math.abs(start[0]) + Math.abs(x)) * SAFETY_PER_UNIT;
    const safetyY = SAFETY + (Math.abs(start[1]) + Math.abs(y)) * SAFETY_PER_UNIT;
    const safetyZ = SAFETY + (Math.abs(start[2]) + Math.abs(z)) * SAFETY_PER_UNIT;
    // A sweep that leaves the back of a node loses it early, by a sign slip in the original.
    lowX += x * share + safetyX + (x > 0 ? 2 * GAP : 0);
    lowY += y * share + safetyY + (y > 0 ? 2 * GAP : 0);
    lowZ += z * share + safetyZ + (z > 0 ? 2 * GAP : 0);
    highX += x * share - safetyX;
    highY += y * share - safetyY;
    highZ += z * share - safetyZ;
  }

  const { cells, firstLeaf, solidLeaves } = tree;
  const first = firstLeaf[solid];
  const last = firstLeaf[solid + 1] - 1;
  let listed = Math.max(first, Math.min(tracer.lastWitness, last));
  for (let left = last - first; left >= 0; left--, listed = listed === last ? first : listed + 1) {
    const at = 6 * solidLeaves[listed];
    const inCell =
      cells[at] <= highX &&
      cells[at + 3] >= lowX &&
      cells[at + 1] <= highY &&
      cells[at + 4] >= lowY &&
      cells[at + 2] <= highZ &&
      cells[at + 5] >= lowZ;
    if (inCell) {
      tracer.lastWitness = listed;
      return true;
    }
  }
  return false;
}
