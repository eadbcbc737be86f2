import type { Vec3 } from '../../math/vec3.ts';
import { type BrushSolids, brushHolds, isBox, SLANTED } from '../brush/solids.ts';
import { Contents } from '../contents.ts';
import type { BspTree } from './tree.ts';
import { sideOf } from './walk.ts';

/** More than the rounding of a height over a plane, for each unit of the coordinates. */
const ROUNDING = 2 ** -20;

/** The box that the axial nodes passed so far enclose. */
const box = new Float32Array(6);

/**
 * Whether a liquid brush of a point's leaf holds it. If that is a plain box, the part of it around the point
 * and within the leaf becomes `wet`, which spares a swimmer six descents of the tree in each tick.
 */
export function inLeafLiquid(solids: BrushSolids, tree: BspTree, point: Vec3, wet: Float32Array): boolean {
  const { planes, axes, children, firstSolid, leafSolids } = tree;
  box[0] = box[1] = box[2] = -Infinity;
  box[3] = box[4] = box[5] = Infinity;
  let nearestSlant = Infinity;
  let node = 0;
  while (node >= 0) {
    const at = 4 * node;
    const axis = axes[node];
    const distance = planes[at + 3];
    const side = sideOf(point, tree, node);
    if (axis === SLANTED) {
      const height = Math.abs(point[0] * planes[at] + point[1] * planes[at + 1] + point[2] * planes[at + 2] - distance);
      if (height < nearestSlant) nearestSlant = height;
    } else if (side === 0 ? distance > box[axis] : distance < box[3 + axis]) box[3 * side + axis] = distance;
    node = children[2 * node + side];
  }

  const { bounds, contents } = solids;
  for (let listed = firstSolid[~node]; listed < firstSolid[~node + 1]; listed++) {
    const solid = leafSolids[listed];
    if (!(contents[solid] & Contents.liquid) || !brushHolds(solids, solid, point)) continue;
    // A step along all three axes changes the height over a plane by less than twice its size.
    const reach = nearestSlant / 2 - (Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2])) * ROUNDING;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.max(box[axis], bounds[6 * solid + axis], point[axis] - reach);
      box[3 + axis] = Math.min(box[3 + axis], bounds[6 * solid + 3 + axis], point[axis] + reach);
    }
    if (isBox(solids, solid)) wet.set(box);
    return true;
  }
  return false;
}
