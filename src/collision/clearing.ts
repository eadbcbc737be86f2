import { registers } from '../math/scalar.ts';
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
/** Room for the gap, and for a look at the ground. */
const ELBOW_ROOM = 0.5;
const MAX_FENCES = 6;
/** A player who has no clearing, in a wall or on a rough mesh, will have none for a while. */
const PATIENCE = 8;

// Boxes used while cutting: what the hull fills, and what it may reach.
const body = registers(6);
const room = registers(6);
/** How much larger than its bounds a facet or triangle counts as. */
const sheetSkin = registers(1);

/** A plane of a solid, pushed out by the hull. */
class Fence {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  distance = 0.5;
  solid = 0;
}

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
  /** For each solid that the box cannot shut out, one of its planes. */
  private readonly fences: readonly Fence[] = Array.from({ length: MAX_FENCES }, () => new Fence());
  private fenceCount = 0;
  private safety: number = Number.NaN;
  private waiting = 0;
  /** Whether it is free of liquids too. */
  dry = false;
  /** After `allows` has refused a sweep: the only solid that it can hit, or -1 if that is not known. */
  suspect = -1;
  private readonly triangleSkin: number = GAP;

  /** `triangleSkin` is how far outside a triangle's bounds the family's sweep can feel it. */
  constructor(triangleSkin: number = GAP) {
    this.triangleSkin = triangleSkin;
  }

  /** Whether a point is dry and well inside, so that nothing is underfoot and a move to another such point is free. */
  isOpenAt(trace: Trace, point: Vec3): boolean {
    const x = point[0];
    const y = point[1];
    const z = point[2];
    const inBox =
      z - ELBOW_ROOM > this.minZ &&
      x - ELBOW_ROOM > this.minX &&
      y - ELBOW_ROOM > this.minY &&
      x + ELBOW_ROOM < this.maxX &&
      y + ELBOW_ROOM < this.maxY &&
      z + ELBOW_ROOM < this.maxZ;
    if (!inBox || !this.dry || trace.hull !== this.hull || trace.world !== this.world) return false;
    for (let at = 0; at < this.fenceCount; at++) {
      const fence = this.fences[at];
      if (fence.x * x + fence.y * y + fence.z * z - ELBOW_ROOM <= fence.distance) return false;
    }
    return true;
  }

  /** Whether a sweep is sure to hit nothing. It may start closer to a side than the gap, if it comes no closer. */
  allows(trace: Trace, from: Vec3, to: Vec3): boolean {
    const x = from[0];
    const y = from[1];
    const z = from[2];
    const toX = to[0];
    const toY = to[1];
    const toZ = to[2];
    this.suspect = -1;
    if (!(z > this.minZ && z < this.maxZ && x > this.minX && x < this.maxX && y > this.minY && y < this.maxY))
      return false;
    if ((toZ - GAP <= this.minZ && toZ < z) || (toZ + GAP >= this.maxZ && toZ > z)) return false;
    if ((toX - GAP <= this.minX && toX < x) || (toX + GAP >= this.maxX && toX > x)) return false;
    if ((toY - GAP <= this.minY && toY < y) || (toY + GAP >= this.maxY && toY > y)) return false;
    if (trace.hull !== this.hull || trace.world !== this.world) return false;
    let suspect = -1;
    for (let at = 0; at < this.fenceCount; at++) {
      const fence = this.fences[at];
      const before = fence.x * x + fence.y * y + fence.z * z - fence.distance;
      const after = fence.x * toX + fence.y * toY + fence.z * toZ - fence.distance;
      if (before <= 0) return false;
      if (after > GAP || after - before > 2 * this.safety) continue;
      // A move along an axis that the plane ignores changes no bit of its height.
      if ((toX === x || fence.x === 0) && (toY === y || fence.y === 0) && (toZ === z || fence.z === 0)) continue;
      if (suspect >= 0) return false;
      suspect = fence.solid;
    }
    this.suspect = suspect;
    return suspect < 0;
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
    nearby.cover(world);
    const { ids, count } = nearby.wide;
    let extent = 0;
    sheetSkin[0] = world.mesh === null ? GAP : this.triangleSkin;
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
  private fenceOff({ world, hull }: Trace, solid: number): boolean {
    if (this.fenceCount === MAX_FENCES) return false;
    const { planes, firstPlane } = world;
    const { mins, maxs } = hull;
    let best = 0;
    let highest = -Infinity;
    for (let at = 4 * firstPlane[solid], last = 4 * firstPlane[solid + 1]; at < last; at += 4) {
      const x = planes[at];
      const y = planes[at + 1];
      const z = planes[at + 2];
      const height = x * body[x < 0 ? 3 : 0] + y * body[y < 0 ? 4 : 1] + z * body[z < 0 ? 5 : 2] - planes[at + 3];
      if (height <= highest) continue;
      highest = height;
      best = at;
    }
    if (highest <= this.safety) return false;
    const fence = this.fences[this.fenceCount++];
    const x = planes[best];
    const y = planes[best + 1];
    const z = planes[best + 2];
    fence.solid = solid;
    fence.x = x;
    fence.y = y;
    fence.z = z;
    const corner = x * (x < 0 ? maxs : mins)[0] + y * (y < 0 ? maxs : mins)[1] + z * (z < 0 ? maxs : mins)[2];
    fence.distance = planes[best + 3] - corner + this.safety;
    return true;
  }
}

/** Shrinks the room on the side where a solid's bounds are furthest from the body. Returns false if they overlap. */
function shutOut({ bounds, shapes }: World, solid: number): boolean {
  const at = 6 * solid;
  // Only a brush is sure to have a plane on each of its bounds.
  const skin = shapes[solid] === Shape.brush ? 0 : sheetSkin[0];
  const lowX = bounds[at] - skin;
  const highX = bounds[at + 3] + skin;
  if (lowX >= room[3] || highX <= room[0]) return true;
  const lowY = bounds[at + 1] - skin;
  const highY = bounds[at + 4] + skin;
  if (lowY >= room[4] || highY <= room[1]) return true;
  const lowZ = bounds[at + 2] - skin;
  const highZ = bounds[at + 5] + skin;
  if (lowZ >= room[5] || highZ <= room[2]) return true;
  const apartX = lowX > body[3] ? lowX - body[3] : body[0] - highX;
  const apartY = lowY > body[4] ? lowY - body[4] : body[1] - highY;
  const apartZ = lowZ > body[5] ? lowZ - body[5] : body[2] - highZ;
  const axis = apartX >= apartY && apartX >= apartZ ? 0 : apartY >= apartZ ? 1 : 2;
  if (bounds[at + axis] - skin > body[3 + axis]) room[3 + axis] = bounds[at + axis] - skin;
  else if (bounds[at + 3 + axis] + skin < body[axis]) room[axis] = bounds[at + 3 + axis] + skin;
  else return false;
  return true;
}
