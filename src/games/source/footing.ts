import { type Hull, POINT } from '../../world/hull.ts';
import { NOWHERE } from '../../world/nearby.ts';
import { Shape, type World } from '../../world/world.ts';
import type { SourcePlayer } from './player.ts';

const BOX_PLANES = 6;
const TOP_PLANE = 5;
/** Covers a sweep's rounding, and is less than the gap that a runner keeps from a wall. */
const SAFETY = 1 / 48;
/** Solids this far below the floor or above the head play no part in sticking or in the ground test. */
const BELOW = 1;
const ABOVE = 3;

/**
 * A rectangle of level floor at one height, in which sticking to the ground changes nothing and the ground
 * test finds that floor. It spares a runner three sweeps of a tick's four, and never changes a result.
 */
export class Footing {
  /** The `Face` bits of the floor. */
  face = 0;
  private world: World = NOWHERE;
  private hull: Hull = POINT;
  private z: number = Number.NaN;
  /** Of the origin: the lowest x and y, then the highest. */
  private readonly area: Float64Array = new Float64Array(4);

  holds({ origin, trace }: SourcePlayer): boolean {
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

  /** Marks out the floor that sticking has just found a player at rest on, if it is the top of a plain box. */
  markOut(p: SourcePlayer): void {
    const { world, hull, nearby, solid: floor } = p.trace;
    const { bounds, shapes, firstPlane, faces } = world;
    if (shapes[floor] !== Shape.brush || firstPlane[floor + 1] - firstPlane[floor] !== BOX_PLANES) return;
    const { area } = this;
    this.world = world;
    this.hull = hull;
    this.z = p.origin[2];
    this.face = p.trace.face;
    for (let axis = 0; axis < 2; axis++) {
      const half = hull.half[axis];
      area[axis] = Math.max(bounds[6 * floor + axis] - half, nearby.wideRegion[axis] + half) + SAFETY;
      area[2 + axis] = Math.min(bounds[6 * floor + 3 + axis] + half, nearby.wideRegion[3 + axis] - half) - SAFETY;
    }

    const level = bounds[6 * floor + 5];
    const { ids, count } = nearby.wide;
    for (let listed = 0; listed < count; listed++) {
      const solid = ids[listed];
      const top = bounds[6 * solid + 5];
      if (top < level - BELOW || bounds[6 * solid + 2] > level + hull.maxs[2] + ABOVE) continue;
      // Another tile of the same floor can tie with this one, but gives the same answer.
      const alike = top <= level && shapes[solid] === Shape.brush && faces[firstPlane[solid] + TOP_PLANE] === this.face;
      if (!alike) this.shutOut(p, solid);
    }
  }

  /** Draws in the side on which a solid is furthest from the player. */
  private shutOut({ origin }: SourcePlayer, solid: number): void {
    const { area } = this;
    const { bounds } = this.world;
    const at = 6 * solid;
    const reach = this.hull.half[0] + SAFETY;
    const apartX = Math.max(origin[0] - bounds[at + 3], bounds[at] - origin[0]);
    const apartY = Math.max(origin[1] - bounds[at + 4], bounds[at + 1] - origin[1]);
    const axis = apartX > apartY ? 0 : 1;
    if (origin[axis] > bounds[at + 3 + axis]) area[axis] = Math.max(area[axis], bounds[at + 3 + axis] + reach);
    else area[2 + axis] = Math.min(area[2 + axis], bounds[at + axis] - reach);
  }
}
