import { Clearing } from '../../collision/clearing.ts';
import type { Mesh } from '../../collision/mesh/mesh.ts';
import type { SweepRule } from '../../collision/mesh/sweep.ts';
import { NOWHERE } from '../../collision/nearby.ts';
import { Trace } from '../../collision/trace.ts';
import { Shape, SLANTED } from '../../collision/world.ts';
import { add, clear, copy, type Vec3, vec3 } from '../../math/vec3.ts';
import { FittedPlanes, MOST_GROWTH } from './fitted-planes.ts';

const f = Math.fround;
const NO_AXIS = SLANTED;
const BRUSH = Shape.brush;
const NUDGE = 1 / 32;
/** A sweep looks this much further than it goes, so that it can stop short of a plane just past its end. */
const LOOK_AHEAD = 1;
/** More than a solid's planes can lie outside its bounds. */
const BRUSH_SLACK = 2 * MOST_GROWTH;
const FACET_SLACK = 1 / 8;
/** More than a sweep looks around its path for triangles, but less than a resting player's gap. */
const TRIANGLE_SLACK = 1 / 128;

/** How far short of a plane a sweep stops. */
export const GAP: number = NUDGE;

const ON_TRIANGLES: SweepRule = { gap: NUDGE, guardsGap: false, lookAhead: LOOK_AHEAD };

/** DarkPlaces' box trace. Unlike Quake 3's, it has no tolerance in its tests, and touching is outside. */
export class DarkPlacesTrace extends Trace {
  readonly clearing: Clearing = new Clearing(TRIANGLE_SLACK);
  /** The brush or facet that was hit, if one was. */
  solid = -1;
  private fitted: FittedPlanes = FittedPlanes.of(NOWHERE);
  private readonly delta: Vec3 = vec3();
  /** Where the lengthened sweep ends. */
  private readonly furthest: Vec3 = vec3();
  /** The box at each end of the lengthened sweep: the lowest x, y, z, then the highest. */
  private readonly start: Float32Array = new Float32Array(6);
  private readonly end: Float32Array = new Float32Array(6);
  /** The length of that sweep over the length of the move. */
  private stretch = 0.5;
  /** The plane of the best hit so far, or -1, and the share of the lengthened sweep at which it is touched. */
  private plane = -1;
  private touch = 0.5;

  sweep(): void {
    this.solid = -1;
    this.lengthen();
    this.fraction = 1;
    this.plane = -1;
    this.startSolid = false;
    this.allSolid = false;
    const isFree = this.clearing.allows(this, this.from, this.furthest);
    if (this.world.mesh !== null) {
      this.sweepMesh(this.world.mesh, isFree);
      return;
    }
    if (!isFree) this.test();
    if (this.plane < 0 || this.fraction * this.stretch > 1) this.reportMiss();
    else this.reportHit();
  }

  fittedPlanes(): FittedPlanes {
    if (this.fitted.world !== this.world) this.fitted = FittedPlanes.of(this.world);
    return this.fitted;
  }

  private sweepMesh(mesh: Mesh, isFree: boolean): void {
    if (isFree) {
      this.reportMiss();
      // Among triangles a free sweep ends exactly where it was sent.
      copy(this.position, this.to);
      return;
    }
    mesh.sweep(this, ON_TRIANGLES);
    if (this.fraction === 1 && !this.startSolid && !this.isDetour()) this.clearing.cutAround(this);
  }

  private lengthen(): void {
    const { from, to, delta, furthest } = this;
    const x = f(to[0] - from[0]);
    const y = f(to[1] - from[1]);
    const z = f(to[2] - from[2]);
    const distance = f(Math.sqrt(f(f(f(x * x) + f(y * y)) + f(z * z))));
    const stretch = distance === 0 ? 1 : f(f(distance + LOOK_AHEAD) / distance);
    this.stretch = stretch;
    delta[0] = x;
    delta[1] = y;
    delta[2] = z;
    furthest[0] = from[0] + f(stretch * x);
    furthest[1] = from[1] + f(stretch * y);
    furthest[2] = from[2] + f(stretch * z);
  }

  private test(): void {
    const { world, nearby } = this;
    this.frame();
    nearby.cover(world);
    const { box } = nearby;
    const { bounds, shapes } = world;
    const { ids, count } = nearby.blocking;
    for (let next = 0; next < count; next++) {
      const solid = ids[next];
      const at = 6 * solid;
      const slack = shapes[solid] === BRUSH ? BRUSH_SLACK : FACET_SLACK;
      const near =
        box[2] <= bounds[at + 5] + slack &&
        box[0] <= bounds[at + 3] + slack &&
        box[3] >= bounds[at] - slack &&
        box[1] <= bounds[at + 4] + slack &&
        box[4] >= bounds[at + 1] - slack &&
        box[5] >= bounds[at + 2] - slack;
      if (near) this.meet(solid);
    }
    if (this.plane < 0 && !this.startSolid && !this.isDetour()) this.clearing.cutAround(this);
  }

  /** A ray, or the lift of a step, ends where the player is not. The clearing is better left where it is. */
  private isDetour(): boolean {
    const { delta } = this;
    return this.hull.isPoint || (delta[2] > 0 && delta[0] === 0 && delta[1] === 0);
  }

  private frame(): void {
    const { from, furthest, start, end } = this;
    const { mins, maxs } = this.hull;
    const { box } = this.nearby;
    for (let axis = 0; axis < 3; axis++) {
      const a = from[axis];
      const b = furthest[axis];
      const low = mins[axis];
      const high = maxs[axis];
      start[axis] = a + low;
      start[3 + axis] = a + high;
      end[axis] = b + low;
      end[3 + axis] = b + high;
      box[axis] = (a < b ? a : b) + low;
      box[3 + axis] = (a < b ? b : a) + high;
    }
  }

  /** Sweeps the box against one solid. The original is `Collision_TraceBrushBrushFloat`. */
  private meet(solid: number): void {
    const { world, start, end } = this;
    const fitted = this.fittedPlanes();
    if (fitted.done[solid] === 0) fitted.fit(solid);
    const { planes, axes } = world;
    const { distances } = fitted;
    let entered = -1;
    let entry = -1;
    let exit = 1;
    let stop = 1;

    for (let plane = world.firstPlane[solid], last = world.firstPlane[solid + 1]; plane < last; plane++) {
      const at = 4 * plane;
      const axis = axes[plane];
      let before = 0;
      let after = 0;
      // The heights over the plane of the box's lowest corner, at both ends.
      if (axis === NO_AXIS) {
        const x = planes[at];
        const y = planes[at + 1];
        const z = planes[at + 2];
        const i = x < 0 ? 3 : 0;
        const j = y < 0 ? 4 : 1;
        const k = z < 0 ? 5 : 2;
        before = f(f(f(f(start[i] * x) + f(start[j] * y)) + f(start[k] * z)) - distances[plane]);
        after = f(f(f(f(end[i] * x) + f(end[j] * y)) + f(end[k] * z)) - distances[plane]);
      } else if (planes[at + axis] < 0) {
        before = f(-start[3 + axis] - distances[plane]);
        after = f(-end[3 + axis] - distances[plane]);
      } else {
        before = f(start[axis] - distances[plane]);
        after = f(end[axis] - distances[plane]);
      }

      if (before >= 0) {
        if (after > 0 || after >= before) return;
        const reciprocal = f(1 / f(before - after));
        const touch = f(before * reciprocal);
        if (touch > entry) {
          entry = touch;
          entered = plane;
          stop = f(f(before - NUDGE) * reciprocal);
          if (stop >= this.fraction) return;
        }
      } else if (after > 0) {
        exit = Math.min(exit, f(before / f(before - after)));
      }
    }

    if (entered < 0) {
      this.startSolid = true;
      if (exit === 1) this.allSolid = true;
    } else if (entry <= exit) {
      this.fraction = stop > 0 ? stop : 0;
      this.plane = entered;
      this.solid = solid;
      this.touch = entry;
    }
  }

  /** The end is worked out from the move, and so can differ from `to` in the last bit. */
  private reportMiss(): void {
    add(this.position, this.from, this.delta);
    clear(this.normal);
    this.face = 0;
    this.fraction = 1;
  }

  private reportHit(): void {
    const { from, delta, position, normal, plane, touch } = this;
    const { planes, faces } = this.world;
    // The engine finishes in double precision.
    const fraction = this.fraction * this.stretch;
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = from[axis] + fraction * delta[axis];
      // It lets brushes turn during a sweep, and so blends the normal with itself, which can change the last bit.
      const part = planes[4 * plane + axis];
      normal[axis] = f(part * f(1 - touch)) + f(part * touch);
    }
    this.face = faces[plane];
    this.fraction = f(fraction);
  }
}
