import type { Vec3 } from '../math/vec3.ts';
import { type Hull, POINT } from './hull.ts';
import { NOWHERE } from './nearby.ts';
import type { Trace } from './trace.ts';
import { Contents, Shape, type World } from './world.ts';

/** No family's sweep stops further short of a plane than this. */
const GAP = 0.125;
/** Covers the rounding of any family's sweep: a fixed part, and 8 or more float32 steps of the coordinate. */
const SAFETY = 1 / 512;
const SAFETY_PER_UNIT = 2 ** -20;

// Boxes used while cutting: what the hull fills, and what it may reach.
const body = new Float64Array(6);
const room = new Float64Array(6);

/**
 * A box of origins at which a hull is outside the bounds of every solid. A move within it needs no sweep,
 * and a player spends most ticks in one: in the air, or running along a floor or a wall.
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
      trace.world === this.world
    );
  }

  /** Cuts a new clearing around the end of the sweep just made, if that is outside all bounds. */
  cutAround({ world, hull, nearby, to }: Trace): void {
    const { mins, maxs } = hull;
    const { ids, count } = nearby.wide;
    for (let axis = 0; axis < 3; axis++) {
      body[axis] = to[axis] + mins[axis];
      body[3 + axis] = to[axis] + maxs[axis];
      room[axis] = nearby.wideRegion[axis];
      room[3 + axis] = nearby.wideRegion[3 + axis];
    }
    let dry = true;
    for (let listed = 0; listed < count; listed++) {
      if (shutOut(world, ids[listed])) continue;
      if (world.contents[ids[listed]] & Contents.blocking) return;
      dry = false;
    }
    this.dry = dry;

    for (let axis = 0; axis < 3; axis++) {
      const safety = SAFETY + Math.max(Math.abs(room[axis]), Math.abs(room[3 + axis])) * SAFETY_PER_UNIT;
      room[axis] += safety - mins[axis];
      room[3 + axis] -= safety + maxs[axis];
    }
    this.minX = room[0];
    this.minY = room[1];
    this.minZ = room[2];
    this.maxX = room[3];
    this.maxY = room[4];
    this.maxZ = room[5];
    this.world = world;
    this.hull = hull;
  }
}

/** Shrinks the room on the side where a solid is furthest from the body. Returns false if they overlap. */
function shutOut({ bounds, shapes }: World, solid: number): boolean {
  const at = 6 * solid;
  // Only a brush is sure to have a plane on each of its bounds.
  const skin = shapes[solid] === Shape.brush ? 0 : GAP;
  let side = -1;
  let widest = skin;
  for (let axis = 0; axis < 3; axis++) {
    const below = body[axis] - bounds[at + 3 + axis];
    const above = bounds[at + axis] - body[3 + axis];
    if (below > widest || above > widest) {
      side = below > above ? axis : 3 + axis;
      widest = below > above ? below : above;
    }
  }
  if (side < 0) return false;
  if (side < 3) room[side] = Math.max(room[side], bounds[at + side + 3] + skin);
  else room[side] = Math.min(room[side], bounds[at + side - 3] - skin);
  return true;
}
