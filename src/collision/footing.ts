import type { Vec3 } from '../math/vec3.ts';
import { type Hull, POINT } from './hull.ts';
import { NOWHERE } from './nearby.ts';
import type { Trace } from './trace.ts';
import { Shape, type World } from './world.ts';

const BOX_PLANES = 6;
const TOP_PLANE = 5;
/** Covers a sweep's rounding within `RANGE` of the origin, and is less than the gap that a runner keeps from a wall. */
const SAFETY = 1 / 48;
const RANGE = 65536;
/** By how much the hull must overlap what it stands on, and stay clear of a solid that is not a brush. */
const OVERLAP = 0.5;
/** Solids this far below the floor or above the head play no part in a look at the ground. */
const BELOW = 1;
const ABOVE = 3;
/** Where no footing could be marked out, this many more requests are passed over. */
const PATIENCE = 8;

/**
 * A dry rectangle of level floor at one height, in which a look at the ground always finds that floor.
 * It spares a runner most sweeps, and never changes a result.
 */
export class Footing {
  /** The `Face` bits of the floor. */
  face = 0;
  private world: World = NOWHERE;
  private hull: Hull = POINT;
  private waiting = 0;
  private z: number = Number.NaN;
  /** Of the origin: the lowest x and y, then the highest. */
  private readonly area: Float64Array = new Float64Array(4);

  holds(trace: Trace, origin: Vec3): boolean {
    const { area } = this;
    return (
      origin[2] === this.z &&
      origin[0] > area[0] &&
      origin[1] > area[1] &&
      origin[0] < area[2] &&
      origin[1] < area[3] &&
      trace.hull === this.hull &&
      trace.world === this.world
    );
  }

  /** Marks out the floor that a sweep has just found underfoot. Returns whether it has: it must be a brush's level top. */
  markOut(trace: Trace, origin: Vec3, floor: number): boolean {
    const { world, hull, nearby, face, normal } = trace;
    if (trace.standsIn || normal[2] !== 1 || world.shapes[floor] !== Shape.brush || this.waiting-- > 0) return false;
    nearby.cover(world);
    const { bounds, firstPlane, faces } = world;
    const { area } = this;
    this.world = world;
    this.hull = hull;
    this.z = origin[2];
    this.face = face;
    for (let axis = 0; axis < 2; axis++) {
      area[axis] = Math.max(nearby.wideRegion[axis] - hull.mins[axis], -RANGE);
      area[2 + axis] = Math.min(nearby.wideRegion[3 + axis] - hull.maxs[axis], RANGE);
    }
    this.keepOver(bounds, floor);
    for (let plane = firstPlane[floor] + BOX_PLANES; plane < firstPlane[floor + 1]; plane++)
      this.keepBehind(origin, plane);

    const level = bounds[6 * floor + 5];
    const overhead = origin[2] + hull.maxs[2] + ABOVE;
    const { ids, count } = nearby.wide;
    for (let listed = 0; listed < count; listed++) {
      const solid = ids[listed];
      const top = bounds[6 * solid + 5];
      if (solid === floor || top < level - BELOW || bounds[6 * solid + 2] > overhead) continue;
      // Another tile of the same floor can tie with this one, but gives the same answer.
      const alike = top === level && isBox(world, solid) && faces[firstPlane[solid] + TOP_PLANE] === face;
      if (!alike) this.shutOut(origin, solid);
    }
    this.waiting = this.holds(trace, origin) ? 0 : PATIENCE;
    return true;
  }

  /** Draws in the sides so that the hull stays over one of a list of boxes. */
  keepOver(boxes: Float32Array, number: number): void {
    const { area, hull } = this;
    for (let axis = 0; axis < 2; axis++) {
      area[axis] = Math.max(area[axis], boxes[6 * number + axis] - hull.maxs[axis] + OVERLAP);
      area[2 + axis] = Math.min(area[2 + axis], boxes[6 * number + 3 + axis] - hull.mins[axis] - OVERLAP);
    }
  }

  /** Draws in the sides to a square around the player in which the hull stays well behind a plane of the floor. */
  private keepBehind(origin: Vec3, plane: number): void {
    const { area, hull } = this;
    const { planes } = this.world;
    let depth = planes[4 * plane + 3] - ABOVE;
    for (let axis = 0; axis < 3; axis++) {
      const part = planes[4 * plane + axis];
      depth -= part * (origin[axis] + (part < 0 ? hull.maxs : hull.mins)[axis]);
    }
    // A step along both x and y raises the height over the plane by less than this.
    const reach = depth / 1.5;
    for (let axis = 0; axis < 2; axis++) {
      area[axis] = Math.max(area[axis], origin[axis] - reach);
      area[2 + axis] = Math.min(area[2 + axis], origin[axis] + reach);
    }
  }

  /** Draws in the side on which a solid is furthest from the player. */
  private shutOut(origin: Vec3, solid: number): void {
    const { area, hull } = this;
    const { bounds, shapes } = this.world;
    const at = 6 * solid;
    const skin = shapes[solid] === Shape.brush ? SAFETY : OVERLAP;
    const apartX = Math.max(origin[0] - bounds[at + 3], bounds[at] - origin[0]);
    const apartY = Math.max(origin[1] - bounds[at + 4], bounds[at + 1] - origin[1]);
    const axis = apartX > apartY ? 0 : 1;
    const beyond = bounds[at + 3 + axis];
    if (origin[axis] > beyond) area[axis] = Math.max(area[axis], beyond - hull.mins[axis] + skin);
    else area[2 + axis] = Math.min(area[2 + axis], bounds[at + axis] - hull.maxs[axis] - skin);
  }
}

/** Whether a solid is a brush with no planes but its bounds. */
export function isBox({ shapes, firstPlane }: World, solid: number): boolean {
  return shapes[solid] === Shape.brush && firstPlane[solid + 1] - firstPlane[solid] === BOX_PLANES;
}
