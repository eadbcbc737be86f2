import type { ScalarRef } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { FloorCache } from '../caches/floor.ts';
import type { SweepRule } from '../collider.ts';
import { NO_FLOOR } from '../collider.ts';
import { Contents } from '../contents.ts';
import type { IdList } from '../id-list.ts';
import { SolidTracer } from '../solid-tracer.ts';
import type { Trace } from '../trace.ts';
import type { BrushSolids } from './solids.ts';
import { boxInside, brushHolds, contentsAmong } from './solids.ts';

/** No family's sweep touches a facet further outside its bounds. */
const FACET_SKIN = 1 / 8;
/** A hull is on a floor if its height is within this of the gap. With rounding, that is within Source's 1/64. */
const RESTING = 1 / 128;
/** Beyond this z, rounding is too coarse for that. */
const HIGHEST_REST = 16384;

const UNLIMITED: ScalarRef = { value: Infinity };

/** All of a tracer for brushes and patches but the sweep, which each engine family has its own arithmetic for. */
export abstract class BrushTracer extends SolidTracer {
  readonly solids: BrushSolids;
  /** The plane of the best hit so far, or -1. */
  plane = -1;
  /** The solid that was last hit, or -1. */
  protected lastHit = -1;
  protected readonly floor: FloorCache;

  /** `swept` are the solids as sweeps meet them, for a family that moves their planes. */
  constructor(solids: BrushSolids, rule: SweepRule, swept: BrushSolids = solids) {
    super(solids, swept, rule, FACET_SKIN);
    this.solids = solids;
    this.floor = new FloorCache(swept);
  }

  override floorUnder(trace: Trace, origin: Vec3): number {
    const { floor } = this;
    return floor.holds(trace, origin) || (this.lastHit >= 0 && this.findFloor(trace, origin))
      ? floor.surface
      : NO_FLOOR;
  }

  /** A runner's last sweep was a look at the ground, so what it hit is worth a try. */
  private findFloor(trace: Trace, origin: Vec3): boolean {
    const { floor, lastHit } = this;
    this.lastHit = -1;
    const height = origin[2] + trace.hull.mins[2] - this.nearby.solids.bounds[6 * lastHit + 5];
    const rests = Math.abs(height - this.rule.gap) <= RESTING && Math.abs(origin[2]) < HIGHEST_REST;
    return rests && floor.rebuild(trace, this.nearby, origin, lastHit) && floor.holds(trace, origin);
  }

  /** On a map, only the brushes of the point's leaf count. */
  contentsAt(point: Vec3): number {
    const { solids, nearby } = this;
    if (solids.tree !== null) return solids.tree.queries.contentsAt(solids, solids.tree, point);
    for (let axis = 0; axis < 3; axis++) nearby.box[axis] = nearby.box[3 + axis] = point[axis];
    nearby.cover(Contents.blocking);
    const { ids, count } = nearby.close;
    return contentsAmong(solids, ids, 0, count, point) | (this.inLiquid(point) ? Contents.water : 0);
  }

  protected isInAny({ ids, count }: IdList, point: Vec3, wet: Float32Array): boolean {
    const { solids } = this;
    for (let at = 0; at < count; at++) {
      if (!brushHolds(solids, ids[at], point)) continue;
      if (solids.tree !== null) return solids.tree.queries.inLiquid(solids, solids.tree, point, wet);
      boxInside(wet, solids, ids[at], point, UNLIMITED);
      return true;
    }
    return false;
  }

  /** Gives the trace the normal and surface of `plane`. */
  protected reportPlane(trace: Trace): void {
    const { normal } = trace;
    const { plane } = this;
    if (plane < 0) {
      normal[0] = normal[1] = normal[2] = trace.surface = 0;
      return;
    }
    const { planes, surfaces } = this.solids;
    normal[0] = planes[4 * plane];
    normal[1] = planes[4 * plane + 1];
    normal[2] = planes[4 * plane + 2];
    trace.surface = surfaces[plane];
  }
}
