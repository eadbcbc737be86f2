import { Scalar } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { type BrushSolids, boxInside, brushHolds, SLANTED } from '../brush/solids.ts';
import { Contents } from '../contents.ts';
import type { BspTree } from './tree.ts';
import { sideOf } from './walk.ts';

/** The box that the axial nodes passed so far enclose. */
const box = new Float32Array(6);
const nearestSlant = new Scalar();

/**
 * Whether a liquid brush of a point's leaf holds it. If so, a part of it around the point
 * and within the leaf becomes `wet`, which spares a swimmer six descents of the tree in each tick.
 */
export function inLeafLiquid(solids: BrushSolids, tree: BspTree, point: Vec3, wet: Float32Array): boolean {
  const { planes, axes, children, firstSolid, leafSolids } = tree;
  box[0] = box[1] = box[2] = -Infinity;
  box[3] = box[4] = box[5] = Infinity;
  nearestSlant.value = Infinity;
  let node = 0;
  while (node >= 0) {
    const at = 4 * node;
    const axis = axes[node];
    const distance = planes[at + 3];
    const side = sideOf(point, tree, node);
    if (axis === SLANTED) {
      const height = Math.abs(point[0] * planes[at] + point[1] * planes[at + 1] + point[2] * planes[at + 2] - distance);
      if (height < nearestSlant.value) nearestSlant.value = height;
    } else if (side === 0 ? distance > box[axis] : distance < box[3 + axis]) box[3 * side + axis] = distance;
    node = children[2 * node + side];
  }

  const { contents } = solids;
  for (let listed = firstSolid[~node]; listed < firstSolid[~node + 1]; listed++) {
    const solid = leafSolids[listed];
    if (!(contents[solid] & Contents.liquid) || !brushHolds(solids, solid, point)) continue;
    boxInside(wet, solids, solid, point, nearestSlant);
    for (let axis = 0; axis < 3; axis++) {
      wet[axis] = Math.max(wet[axis], box[axis]);
      wet[3 + axis] = Math.min(wet[3 + axis], box[3 + axis]);
    }
    return true;
  }
  return false;
}
