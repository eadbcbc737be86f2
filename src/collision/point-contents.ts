import type { Vec3 } from '../math/vec3.ts';
import type { BspTree } from './bsp-tree.ts';
import type { Trace } from './trace.ts';
import { Contents, Shape, type World } from './world.ts';

const f = Math.fround;

/** Whether a point is in water, slime or lava. A point on the surface is. */
export function inLiquid(trace: Trace, point: Vec3): boolean {
  const { world, nearby } = trace;
  if (nearby.poolWorld === world && isWithin(nearby.pool, point)) return true;
  coverPoint(trace, point);
  const { ids, count } = nearby.liquids;
  if (count === 0) return false;
  if (world.mesh !== null) return world.mesh.inWater(nearby, point);
  if (contentsAmong(world, ids, 0, count, point) === 0) return false;
  return world.tree === null || world.tree.queries.findPool(trace, world.tree, point);
}

function isWithin(box: Float32Array, point: Vec3): boolean {
  return (
    point[2] < box[5] &&
    point[2] > box[2] &&
    point[0] > box[0] &&
    point[0] < box[3] &&
    point[1] > box[1] &&
    point[1] < box[4]
  );
}

/**
 * The `Contents` bits of every brush that holds a point. On a map, only its leaf's brushes count.
 * Triangles have no inside, so there a point is solid if a wall hides it from a player at `viewer`.
 */
export function pointContents(trace: Trace, point: Vec3, viewer: Vec3 = point): number {
  const { world } = trace;
  if (world.mesh !== null) {
    if (world.mesh.hides(trace, point, viewer)) return Contents.solid;
    return inLiquid(trace, point) ? Contents.water : 0;
  }
  if (world.tree !== null) return leafContents(world, world.tree, point);
  coverPoint(trace, point);
  const { blocking, liquids } = trace.nearby;
  return (
    contentsAmong(world, blocking.ids, 0, blocking.count, point) |
    contentsAmong(world, liquids.ids, 0, liquids.count, point)
  );
}

function coverPoint({ nearby, world }: Trace, point: Vec3): void {
  const { box } = nearby;
  box[0] = box[3] = point[0];
  box[1] = box[4] = point[1];
  box[2] = box[5] = point[2];
  nearby.cover(world);
}

function leafContents(world: World, tree: BspTree, point: Vec3): number {
  const leaf = tree.queries.leafAt(point, tree);
  return contentsAmong(world, tree.leafSolids, tree.firstSolid[leaf], tree.firstSolid[leaf + 1], point);
}

function contentsAmong(world: World, solids: Int32Array, from: number, to: number, point: Vec3): number {
  let contents = 0;
  for (let at = from; at < to; at++) {
    const solid = solids[at];
    if (brushHolds(world, solid, point)) contents |= world.contents[solid];
  }
  return contents;
}

export function brushHolds({ shapes, planes, firstPlane }: World, solid: number, point: Vec3): boolean {
  if (shapes[solid] !== Shape.brush) return false;
  // Backwards, since a player is most often above a brush, and its top comes last of the six.
  for (let at = 4 * firstPlane[solid + 1] - 4; at >= 4 * firstPlane[solid]; at -= 4) {
    const along = f(f(f(point[0] * planes[at]) + f(point[1] * planes[at + 1])) + f(point[2] * planes[at + 2]));
    if (along > planes[at + 3]) return false;
  }
  return true;
}
