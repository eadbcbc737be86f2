import { type Hull, POINT } from '../collision/hull.ts';
import type { Trace } from '../collision/trace.ts';
import { add, copy, type Vec3, vec3 } from '../math/vec3.ts';

/** How far along each axis a free spot is looked for. */
const REACH = 128;
/** Enough to lift a player who only touches a floor. */
const FIRST_STEP = 1 / 8;
/** As x, y, z: up, the four sides and down, then the edges and corners of a cube from its top down. */
const DIRECTIONS = /* @__PURE__ */ new Int8Array([
  0, 0, 1, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, -1, 1, 0, 1, -1, 0, 1, 0, 1, 1, 0, -1, 1, 1, 1, 0, 1, -1, 0, -1,
  1, 0, -1, -1, 0, 1, 0, -1, -1, 0, -1, 0, 1, -1, 0, -1, -1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1, 1, 1, 1, -1, 1, -1,
  -1, -1, 1, -1, -1, -1, -1,
]);

// Scratch space, set anew by each search.
const spot = /* @__PURE__ */ vec3();

/**
 * Moves `origin` to the nearest place found where the trace's hull fits, and that none of `worldTrace` hides.
 * Returns false, and leaves it, if there is none.
 */
export function moveToFreeSpot(trace: Trace, worldTrace: Trace, origin: Vec3): boolean {
  if (trace.fitsAt(origin)) return true;
  for (let distance = FIRST_STEP; distance <= REACH; distance = Math.floor(1.125 * distance + 1)) {
    for (let at = 0; at < DIRECTIONS.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) spot[axis] = origin[axis] + distance * DIRECTIONS[at + axis];
      if (!trace.fitsAt(spot) || isBehindWall(worldTrace, trace.hull, origin)) continue;
      copy(origin, spot);
      return true;
    }
  }
  return false;
}

/** Seen from the middle of the hull. From inside a solid, any way out will do. */
function isBehindWall(worldTrace: Trace, hull: Hull, origin: Vec3): boolean {
  worldTrace.hull = POINT;
  add(worldTrace.from, origin, hull.centre);
  add(worldTrace.to, spot, hull.centre);
  worldTrace.sweep();
  return worldTrace.fraction < 1 && !worldTrace.startSolid;
}
