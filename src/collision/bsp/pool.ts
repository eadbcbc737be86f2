import type { Vec3 } from '../../math/vec3.ts';
import type { BspTree } from '../bsp-tree.ts';
import { isBox } from '../footing.ts';
import { NOWHERE } from '../nearby.ts';
import { brushHolds } from '../point-contents.ts';
import type { Trace } from '../trace.ts';
import { Contents, SLANTED } from '../world.ts';
import { sideOf } from './walk.ts';

/** More than the rounding of a height over a plane, for each unit of the coordinates. */
const ROUNDING = 2 ** -20;

/**
 * Whether a liquid brush of a point's leaf holds it. If that is a plain box, the part of it around the point
 * and within the leaf becomes `nearby.pool`, which spares a swimmer three descents of the tree in each tick.
 */
export function findPool({ world, nearby }: Trace, tree: BspTree, point: Vec3): boolean {
  const { planes, axes, children, firstSolid, leafSolids } = tree;
  const { pool } = nearby;
  nearby.poolWorld = NOWHERE;
  pool[0] = pool[1] = pool[2] = -Infinity;
  pool[3] = pool[4] = pool[5] = Infinity;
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
    } else if (side === 0 ? distance > pool[axis] : distance < pool[3 + axis]) pool[3 * side + axis] = distance;
    node = children[2 * node + side];
  }

  const { bounds, contents } = world;
  for (let listed = firstSolid[~node]; listed < firstSolid[~node + 1]; listed++) {
    const solid = leafSolids[listed];
    if (!(contents[solid] & Contents.liquid) || !brushHolds(world, solid, point)) continue;
    // A step along all three axes changes the height over a plane by less than twice its size.
    const reach = nearestSlant / 2 - (Math.abs(point[0]) + Math.abs(point[1]) + Math.abs(point[2])) * ROUNDING;
    for (let axis = 0; axis < 3; axis++) {
      pool[axis] = Math.max(pool[axis], bounds[6 * solid + axis], point[axis] - reach);
      pool[3 + axis] = Math.min(pool[3 + axis], bounds[6 * solid + 3 + axis], point[axis] + reach);
    }
    if (isBox(world, solid)) nearby.poolWorld = world;
    return true;
  }
  return false;
}
