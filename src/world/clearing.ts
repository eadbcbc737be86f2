import type { Vec3 } from '../math/vec3.ts';
import { type Hull, POINT } from './hull.ts';
import { NOWHERE } from './nearby.ts';
import type { Trace } from './trace.ts';
import { Contents, Shape, type World } from './world.ts';

/** No family's sweep stops further short of a plane than this. */
const GAP = 0.125;
/** Covers the rounding of any family's sweep: a fixed part, and 8 or more float32 steps of the coordinates. */
const SAFETY = 1 / 512;
const SAFETY_PER_UNIT = 2 ** -20;
const MAX_FENCES = 8;
/** A player who has no clearing, in a wall or on a rough mesh, will have none for a while. */
const PATIENCE = 8;

// Boxes used while cutting: what the hull fills, and what it may reach.
const body = new Float64Array(6);
const room = new Float64Array(6);

/**
 * A convex set of origins at which a hull is outside every solid: a box, less what lies behind a few fences.
 * A move within it needs no sweep, and most moves are: through the air, or along a floor or a wall.
 */
export class Clearing {
  private world: World = NOWHERE;
  private hull: Hull = POINT;
  private minX: number = Number.NaN;
  private minY: number = Number.NaN;
  private minZ: number = Number.NaN;
  private maxX: number = Number.NaN;
  private maxY: number = Number.NaN;
  private maxZ: number = Number.NaN;
  /** For each solid that the box cannot shut out, one of its planes, pushed out by the hull. */
  private readonly fences: Float64Array = new Float64Array(4 * MAX_FENCES);
  private fenceCount = 0;
  private safety: number = Number.NaN;
  private waiting = 0;
  /** Whether it is free of liquids too. */
  dry = false;

  /** Whether a sweep is sure to hit nothing. It may start closer to a side than the gap, if it comes no closer. */
  allows(trace: Trace, from: Vec3, to: Vec3): boolean {
    const { minX, minY, minZ, maxX, maxY, maxZ } = this;
    const x = from[0];
    const y = from[1];
    const z = from[2];
    return (
      z > minZ &&
      z < maxZ &&
      x > minX &&
      x < maxX &&
      y > minY &&
      y < maxY &&
      (to[2] - GAP > minZ || to[2] >= z) &&
      (to[2] + GAP < maxZ || to[2] <= z) &&
      (to[0] - GAP > minX || to[0] >= x) &&
      (to[0] + GAP < maxX || to[0] <= x) &&
      (to[1] - GAP > minY || to[1] >= y) &&
      (to[1] + GAP < maxY || to[1] <= y) &&
      trace.hull === this.hull &&
      trace.world === this.world &&
      (this.fenceCount === 0 || this.fencesAllow(from, to))
    );
  }

  private fencesAllow(from: Vec3, to: Vec3): boolean {
    const { fences } = this;
    for (let at = 0; at < 4 * this.fenceCount; at += 4) {
      const before = fences[at] * from[0] + fences[at + 1] * from[1] + fences[at + 2] * from[2] - fences[at + 3];
      const after = fences[at] * to[0] + fences[at + 1] * to[1] + fences[at + 2] * to[2] - fences[at + 3];
      if (before <= 0) return false;
      if (after > GAP || after - before > 2 * this.safety) continue;
      // A move along an axis that the plane ignores changes no bit of its height.
      for (let axis = 0; axis < 3; axis++) if (fences[at + axis] !== 0 && from[axis] !== to[axis]) return false;
    }
    return true;
  }

  /** Call this after a sweep that hit nothing. If it has left the clearing, a new one is cut around its end. */
  cutAround(trace: Trace): void {
    if (this.allows(trace, trace.to, trace.to) || this.waiting-- > 0) return;
    const isCut = this.cut(trace);
    this.world = isCut ? trace.world : NOWHERE;
    this.waiting = isCut ? 0 : PATIENCE;
  }

  private cut(trace: Trace): boolean {
    const { world, hull, nearby, to } = trace;
    const { mins, maxs } = hull;
    const { ids, count } = nearby.wide;
    let extent = 0;
    for (let axis = 0; axis < 3; axis++) {
      body[axis] = to[axis] + mins[axis];
      body[3 + axis] = to[axis] + maxs[axis];
      room[axis] = nearby.wideRegion[axis];
      room[3 + axis] = nearby.wideRegion[3 + axis];
      extent += Math.max(-room[axis], room[3 + axis]);
    }
    const safety = SAFETY + extent * SAFETY_PER_UNIT;
    this.safety = safety;
    this.fenceCount = 0;
    this.dry = true;
    for (let listed = 0; listed < count; listed++) {
      const solid = ids[listed];
      if (shutOut(world, solid)) continue;
      if (world.contents[solid] & Contents.liquid) this.dry = false;
      if (world.contents[solid] & Contents.blocking && !this.fenceOff(trace, solid)) return false;
    }

    this.minX = room[0] - mins[0] + safety;
    this.minY = room[1] - mins[1] + safety;
    this.minZ = room[2] - mins[2] + safety;
    this.maxX = room[3] - maxs[0] - safety;
    this.maxY = room[4] - maxs[1] - safety;
    this.maxZ = room[5] - maxs[2] - safety;
    this.hull = hull;
    return true;
  }

  /** Adds the solid's plane that the body is furthest outside. Returns false if it is outside none. */
  private fenceOff({ world, hull, to }: Trace, solid: number): boolean {
    if (this.fenceCount === MAX_FENCES) return false;
    const { planes, firstPlane } = world;
    const { mins, maxs } = hull;
    const { fences } = this;
    const fence = 4 * this.fenceCount++;
    let highest = 0;
    for (let at = 4 * firstPlane[solid]; at < 4 * firstPlane[solid + 1]; at += 4) {
      const x = planes[at];
      const y = planes[at + 1];
      const z = planes[at + 2];
      const corner = x * (x < 0 ? maxs : mins)[0] + y * (y < 0 ? maxs : mins)[1] + z * (z < 0 ? maxs : mins)[2];
      const distance = planes[at + 3] - corner + this.safety;
      const height = x * to[0] + y * to[1] + z * to[2] - distance;
      if (height <= highest) continue;
      highest = height;
      fences[fence] = x;
      fences[fence + 1] = y;
      fences[fence + 2] = z;
      fences[fence + 3] = distance;
    }
    return highest > 0;
  }
}

/** Shrinks the room on the side where a solid's bounds are furthest from the body. Returns false if they overlap. */
function shutOut({ bounds, shapes }: World, solid: number): boolean {
  const at = 6 * solid;
  // Only a brush is sure to have a plane on each of its bounds.
  const skin = shapes[solid] === Shape.brush ? 0 : GAP;
  let side = -1;
  let widest = skin;
  for (let axis = 0; axis < 3; axis++) {
    if (bounds[at + 3 + axis] + skin <= room[axis] || bounds[at + axis] - skin >= room[3 + axis]) return true;
    const below = body[axis] - bounds[at + 3 + axis];
    const above = bounds[at + axis] - body[3 + axis];
    if (below > widest || above > widest) {
      side = below > above ? axis : 3 + axis;
      widest = below > above ? below : above;
    }
  }
  if (side < 0) return false;
  room[side] = side < 3 ? bounds[at + side + 3] + skin : bounds[at + side - 3] - skin;
  return true;
}
