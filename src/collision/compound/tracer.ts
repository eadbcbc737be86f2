import type { Vec3 } from '../../math/vec3.ts';
import { touches } from '../box-index.ts';
import { Nearby } from '../caches/nearby.ts';
import type { SweepRule, Tracer } from '../collider.ts';
import { NO_FLOOR } from '../collider.ts';
import { ANY_CONTENTS, Contents } from '../contents.ts';
import type { Hull } from '../hull.ts';
import { POINT } from '../hull.ts';
import type { IdList } from '../id-list.ts';
import { Ground, Trace } from '../trace.ts';
import type { CompoundCollider, Part, Poses } from './collider.ts';

/** More than any family's sweep looks beyond its box, and than any looks down for ground. */
const MARGIN = 4;

/** Asks the base, then each part nearby in its own coordinates. Away from the parts, the base's caches all work. */
export class CompoundTracer implements Tracer {
  private readonly parts: readonly Part[];
  private readonly poses: Poses;
  private readonly base: Tracer;
  private readonly nearby: Nearby;
  /** For the parts. */
  private readonly local: Trace;
  private readonly ground: Ground = new Ground();
  private readonly hasTurnedPart: boolean;
  private readonly hasWetPart: boolean;

  constructor({ base, parts, ranges }: CompoundCollider, rule: SweepRule, poses: Poses) {
    this.parts = parts;
    this.poses = poses;
    this.base = base.newTracer(rule);
    this.nearby = new Nearby(ranges);
    this.local = new Trace(rule);
    this.hasTurnedPart = parts.some(({ pose }) => pose.isTurned);
    this.hasWetPart = parts.some(({ collider, solidOnly }) => !solidOnly && collider.contents & Contents.liquid);
  }

  sweep(trace: Trace): void {
    this.base.sweep(trace);
    const { ids, count } = this.partsNear(trace.hull, trace.from, trace.to);
    for (let at = 0; at < count; at++) {
      if (this.comesNear(ids[at], trace.hull, trace.from, trace.to)) this.sweepPart(trace, ids[at]);
    }
  }

  /** `comesNear` has left the move in `local`. */
  private sweepPart(trace: Trace, part: number): void {
    const { local } = this;
    const { from, to, position } = trace;
    local.attach(this.parts[part].collider);
    local.hull = trace.hull;
    local.mask = trace.mask;
    local.stoppedMidway = false;
    local.sweep();
    trace.startSolid ||= local.startSolid;
    trace.allSolid ||= local.allSolid;
    trace.stoppedMidway ||= local.stoppedMidway;
    trace.endsFree = false;
    if (local.fraction >= trace.fraction) return;
    const pose = this.poses.poseOf(part);
    trace.fraction = local.fraction;
    trace.surface = local.surface;
    trace.entity = part;
    pose.directionToWorld(trace.normal, local.normal);
    // By the distance gone, so that a coordinate that does not change is not rounded.
    for (let axis = 0; axis < 3; axis++) {
      const gone = pose.isTurned ? local.fraction * (to[axis] - from[axis]) : local.position[axis] - local.from[axis];
      position[axis] = from[axis] + gone;
    }
  }

  isClear(trace: Trace, from: Vec3, to: Vec3): boolean {
    return this.base.isClear(trace, from, to) && !this.isNearPart(trace.hull, from, to);
  }

  groundBelow(trace: Trace, origin: Vec3): Readonly<Ground> {
    if (!this.isNearPart(trace.hull, origin, origin)) return this.base.groundBelow(trace, origin);
    trace.sweepForGround(origin, this.ground);
    return this.ground;
  }

  floorUnder(trace: Trace, origin: Vec3): number {
    return this.isNearPart(trace.hull, origin, origin) ? NO_FLOOR : this.base.floorUnder(trace, origin);
  }

  isNearLiquid(origin: Vec3): boolean {
    return this.hasWetPart || this.base.isNearLiquid(origin);
  }

  inLiquid(point: Vec3): boolean {
    if (this.base.inLiquid(point)) return true;
    return this.hasWetPart && (this.partContents(point, point) & Contents.liquid) !== 0;
  }

  contentsAt(point: Vec3, viewer: Vec3): number {
    return this.base.contentsAt(point, viewer) | this.partContents(point, viewer);
  }

  private partContents(point: Vec3, viewer: Vec3): number {
    const { local } = this;
    const { ids, count } = this.partsNear(POINT, point, viewer);
    let contents = 0;
    for (let at = 0; at < count; at++) {
      const { collider, solidOnly } = this.parts[ids[at]];
      if (solidOnly || !this.comesNear(ids[at], POINT, point, viewer)) continue;
      contents |= local.attach(collider).contentsAt(local.from, local.to);
    }
    return contents;
  }

  private isNearPart(hull: Hull, from: Vec3, to: Vec3): boolean {
    const { ids, count } = this.partsNear(hull, from, to);
    for (let at = 0; at < count; at++) if (this.comesNear(ids[at], hull, from, to)) return true;
    return false;
  }

  /** Those whose range a move comes near, in order. */
  private partsNear({ mins, maxs, half }: Hull, from: Vec3, to: Vec3): IdList {
    const { nearby } = this;
    const { box } = nearby;
    // A hull that turns reaches further.
    const margin = this.hasTurnedPart ? MARGIN + half[0] + half[1] + half[2] : MARGIN;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = (from[axis] < to[axis] ? from[axis] : to[axis]) + mins[axis] - margin;
      box[3 + axis] = (from[axis] < to[axis] ? to[axis] : from[axis]) + maxs[axis] + margin;
    }
    nearby.cover(ANY_CONTENTS);
    return nearby.close;
  }

  /** Whether a move comes near where a part is now. It leaves the move in `local`, as the part sees it. */
  private comesNear(part: number, hull: Hull, from: Vec3, to: Vec3): boolean {
    const { collider, range } = this.parts[part];
    if (!touches(this.nearby.box, range, 0)) return false;
    const { bounds } = collider;
    const { from: start, to: end } = this.local;
    const pose = this.poses.poseOf(part);
    pose.toPart(start, from, hull);
    pose.toPart(end, to, hull);
    for (let axis = 0; axis < 3; axis++) {
      if (Math.min(start[axis], end[axis]) + hull.mins[axis] - MARGIN > bounds[3 + axis]) return false;
      if (Math.max(start[axis], end[axis]) + hull.maxs[axis] + MARGIN < bounds[axis]) return false;
    }
    return true;
  }
}
