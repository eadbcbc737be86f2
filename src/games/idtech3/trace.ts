import type { TreeTrace } from '../../collision/bsp/queries.ts';
import { Clearing } from '../../collision/clearing.ts';
import type { SweepRule } from '../../collision/mesh/sweep.ts';
import { QUAKE3_GAP, Trace } from '../../collision/trace.ts';
import type { World } from '../../collision/world.ts';
import { equal } from '../../math/vec3.ts';
import { comesNear, enter, frame, holdsBox, middle } from './plane-set.ts';

const f = Math.fround;
const GAP = QUAKE3_GAP;
const ON_TRIANGLES: SweepRule = { gap: GAP, guardsGap: true, lookAhead: 0 };

/** Quake 3's box trace. It tests only the nearby solids, and walks a map's tree when their order could matter. */
export class IdTech3Trace extends Trace implements TreeTrace {
  readonly start: Float64Array = middle.start;
  readonly end: Float64Array = middle.end;
  plane = -1;
  /** The solid that was hit, if the nearby solids settled it and none holds the start; otherwise -1. */
  solid = -1;
  rival = 0.5;
  lastWitness = 0;
  /** The fraction at which the solid just tested is entered. */
  entry = 0.5;
  /** By a hash of a solid: which of its planes last ruled it out. Only an order of testing. */
  readonly lastMiss: Uint8Array = new Uint8Array(64);
  readonly clearing: Clearing = new Clearing();

  sweep(): void {
    this.reset();
    if (!this.clearing.allows(this, this.from, this.to)) {
      if (this.world.mesh !== null) {
        this.world.mesh.sweep(this, ON_TRIANGLES);
        if (this.fraction === 1 && !this.startSolid) this.clearing.cutAround(this);
        return;
      }
      this.test();
    }
    this.report();
  }

  private test(): void {
    frame(this);
    if (equal(this.from, this.to)) {
      if (this.isHeld()) {
        this.startSolid = true;
        this.allSolid = true;
        this.fraction = 0;
      }
    } else if (!this.sweepNearby() && this.world.tree !== null) {
      this.reset();
      this.world.tree.queries.sweep(this, this.world.tree);
    }
  }

  private reset(): void {
    this.fraction = 1;
    this.plane = -1;
    this.solid = -1;
    this.startSolid = false;
    this.allSolid = false;
  }

  /** Tests the nearby solids in order of number. Returns whether a map's tree is sure to agree. */
  protected sweepNearby(): boolean {
    const { world, nearby } = this;
    const { tree } = world;
    if (tree !== null && this.hull.isPoint) return false;
    this.rival = 1;
    let winner = -1;
    const { suspect } = this.clearing;
    if (suspect >= 0) {
      if (comesNear(world.bounds, suspect) && this.sweepSolid(suspect)) winner = suspect;
    } else {
      nearby.cover(world);
      const { ids, count } = nearby.blocking;
      for (let at = 0; at < count; at++) {
        const solid = ids[at];
        if (!comesNear(world.bounds, solid)) continue;
        if (this.sweepSolid(solid)) winner = solid;
        if (this.fraction === 0 && (tree === null || this.allSolid)) break;
      }
    }
    if (this.startSolid) return tree === null;
    this.solid = winner;
    if (winner >= 0) return tree === null || (this.rival > this.fraction && tree.queries.mustVisit(this, tree, winner));
    // The tree tests some of the same solids, so it cannot turn a miss into a hit.
    this.clearing.cutAround(this);
    return true;
  }

  comesNear(solid: number): boolean {
    return comesNear(this.world.bounds, solid);
  }

  sweepSolid(solid: number): boolean {
    const plane = enter(this, solid);
    if (plane < 0) return false;
    if (this.entry < this.fraction) {
      this.rival = this.fraction;
      this.fraction = this.entry;
      this.plane = plane;
      return true;
    }
    // Floor tiles tie all the time, but with one answer.
    const differs = this.entry > this.fraction || this.plane < 0 || !sameSurface(this.world, plane, this.plane);
    if (differs && this.entry < this.rival) this.rival = this.entry;
    return false;
  }

  protected isHeld(): boolean {
    const { world, nearby } = this;
    nearby.cover(world);
    const { ids, count } = nearby.blocking;
    for (let at = 0; at < count; at++) {
      if (this.comesNear(ids[at]) && this.isHeldBy(ids[at]))
        return world.tree?.queries.holdsBox(this, world.tree) ?? true;
    }
    return false;
  }

  isHeldBy(solid: number): boolean {
    return holdsBox(this, solid);
  }

  private report(): void {
    const { from, to, position, normal, plane, fraction } = this;
    if (fraction === 1) {
      position[0] = to[0];
      position[1] = to[1];
      position[2] = to[2];
    } else {
      position[0] = from[0] + f(fraction * f(to[0] - from[0]));
      position[1] = from[1] + f(fraction * f(to[1] - from[1]));
      position[2] = from[2] + f(fraction * f(to[2] - from[2]));
    }
    if (plane < 0) {
      normal[0] = normal[1] = normal[2] = this.face = 0;
    } else {
      const { planes, faces } = this.world;
      normal[0] = planes[4 * plane];
      normal[1] = planes[4 * plane + 1];
      normal[2] = planes[4 * plane + 2];
      this.face = faces[plane];
    }
  }
}

function sameSurface({ planes, faces }: World, a: number, b: number): boolean {
  return (
    planes[4 * a] === planes[4 * b] &&
    planes[4 * a + 1] === planes[4 * b + 1] &&
    planes[4 * a + 2] === planes[4 * b + 2] &&
    faces[a] === faces[b]
  );
}
