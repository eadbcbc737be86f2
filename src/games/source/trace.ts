import { touches } from '../../collision/box-index.ts';
import { Clearing } from '../../collision/clearing.ts';
import type { SweepRule } from '../../collision/mesh/sweep.ts';
import { Trace } from '../../collision/trace.ts';
import { Shape, SLANTED } from '../../collision/world.ts';
import { clear, type Vec3, vec3 } from '../../math/vec3.ts';

const f = Math.fround;
const NO_AXIS = SLANTED;
const EPSILON = 1 / 32;
/** Solids further than this from a sweep's bounds cannot be hit. It exceeds rounding, but not a resting player's gap. */
const SLACK = 1 / 64;

/** How far short of a plane a sweep stops. */
export const GAP: number = EPSILON;

const ON_TRIANGLES: SweepRule = { gap: EPSILON, guardsGap: false, lookAhead: 0 };

/** Source's box trace. The lowest-numbered solid wins a tie on every kind of world, and a patch has two sides. */
export class SourceTrace extends Trace {
  /** The last sweep hit nothing, and its end is sure to be free. */
  open = false;
  /** Set by any sweep that a brush or patch stops part of the way. Its user clears it. */
  stoppedMidway = false;
  /** The hull is borrowed for a few sweeps, so it must not replace the player's clearing with its own. */
  borrowsHull = false;
  /** The solid that was hit, if one was. */
  solid = 0;
  readonly clearing: Clearing = new Clearing();
  /** The middle of the box at both ends. */
  private readonly start: Vec3 = vec3();
  private readonly end: Vec3 = vec3();
  /** The plane of the best hit so far, or -1. */
  private plane = -1;

  sweep(): void {
    if (this.world.mesh !== null) {
      this.world.mesh.sweep(this, ON_TRIANGLES);
      // A mesh sweep never ends in a solid, so its end needs no test.
      this.open = this.fraction === 1 && !this.startSolid;
      return;
    }
    const { from, to, position } = this;
    const { centre } = this.hull;
    this.fraction = 1;
    this.plane = -1;
    this.startSolid = false;
    this.allSolid = false;
    this.open = true;
    if (!this.clearing.allows(this, from, to)) this.sweepNearby();

    // Rounding order is behaviour: the box travels by its middle, so even a free sweep rounds z through it.
    const { fraction } = this;
    position[0] = f(f(from[0] + centre[0]) - centre[0]) + f(fraction * f(to[0] - from[0]));
    position[1] = f(f(from[1] + centre[1]) - centre[1]) + f(fraction * f(to[1] - from[1]));
    position[2] = f(f(from[2] + centre[2]) - centre[2]) + f(fraction * f(to[2] - from[2]));
    this.reportPlane();
  }

  private sweepNearby(): void {
    const { world, nearby, from, to, start, end } = this;
    const { centre, half } = this.hull;
    const { box } = nearby;
    for (let axis = 0; axis < 3; axis++) {
      const a = f(from[axis] + centre[axis]);
      const b = f(a + f(to[axis] - from[axis]));
      start[axis] = a;
      end[axis] = b;
      box[axis] = (a < b ? a : b) - half[axis] - SLACK;
      box[3 + axis] = (a < b ? b : a) + half[axis] + SLACK;
    }
    nearby.cover(world);
    const { ids, count } = nearby.blocking;
    for (let next = 0; next < count && !this.allSolid; next++) {
      if (!touches(box, world.bounds, 6 * ids[next])) continue;
      this.open = false;
      this.meet(ids[next]);
    }
    if (this.fraction === 1 && !this.startSolid && !this.borrowsHull) this.clearing.cutAround(this);
  }

  /** Sweeps the box against one solid, and keeps the hit if it is the earliest. */
  private meet(solid: number): void {
    const { world, start, end } = this;
    const { planes, axes } = world;
    const { half } = this.hull;
    const first = world.firstPlane[solid];
    const last = world.firstPlane[solid + 1] - 1;
    let entered = -1;
    let entry = -1;
    let exit = 1;
    let endsOutside = false;

    // Backwards, since a brush's top comes last of the six and rules out most sweeps.
    for (let plane = last; plane >= first; plane--) {
      const at = 4 * plane;
      const axis = axes[plane];
      let before = 0;
      let after = 0;
      if (axis === NO_AXIS) {
        const x = planes[at];
        const y = planes[at + 1];
        const z = planes[at + 2];
        const reach = f(f(f(half[0] * Math.abs(x)) + f(half[1] * Math.abs(y))) + f(half[2] * Math.abs(z)));
        const distance = f(planes[at + 3] + reach);
        before = f(f(f(f(start[0] * x) + f(start[1] * y)) + f(start[2] * z)) - distance);
        after = f(f(f(f(end[0] * x) + f(end[1] * y)) + f(end[2] * z)) - distance);
      } else {
        const sign = planes[at + axis];
        const distance = f(planes[at + 3] + half[axis]);
        before = f(start[axis] * sign - distance);
        after = f(end[axis] * sign - distance);
      }

      if (before > 0) {
        // Unlike in Quake 3, a sweep may end inside the gap.
        if (after > 0) return;
        const fraction = before > EPSILON ? f(f(before - EPSILON) / f(before - after)) : 0;
        // The latest entry counts, and the plane listed earlier wins a tie.
        if (fraction >= entry) {
          entry = fraction;
          entered = plane;
        }
      } else if (after > 0) {
        endsOutside = true;
        // A patch has no thickness, so a ray would leave it as it enters. It leaves a gap behind it instead.
        const thin = this.hull.isPoint && world.shapes[solid] === Shape.facet && (plane === first || plane === last);
        const fraction = f(f(before + (thin ? -EPSILON : EPSILON)) / f(before - after));
        if (fraction < exit) exit = fraction;
      }
    }

    if (entered < 0) {
      this.startSolid = true;
      if (endsOutside) return;
      this.allSolid = true;
      this.fraction = 0;
      this.plane = -1;
    } else if (entry < exit && entry < this.fraction) {
      this.fraction = entry;
      this.plane = entered;
      this.solid = solid;
      if (entry > 0) this.stoppedMidway = true;
    }
  }

  private reportPlane(): void {
    const { normal, plane } = this;
    if (plane < 0) {
      clear(normal);
      this.face = 0;
      return;
    }
    const { planes, faces } = this.world;
    normal[0] = planes[4 * plane];
    normal[1] = planes[4 * plane + 1];
    normal[2] = planes[4 * plane + 2];
    this.face = faces[plane];
  }
}
