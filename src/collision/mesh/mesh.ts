import { copy, type Vec3 } from '../../math/vec3.ts';
import type { Nearby } from '../nearby.ts';
import { Trace } from '../trace.ts';
import { type SweepRule, sweepTriangles } from './sweep.ts';
import type { Triangles } from './triangles.ts';
import { inWater } from './water.ts';

/** The queries of a world of triangles. They come with the world, so that a bundle without meshes has none of them. */
export class Mesh {
  readonly triangles: Triangles;
  private readonly sight = new MeshTrace();

  constructor(triangles: Triangles) {
    this.triangles = triangles;
  }

  /** Does all that `trace.sweep` must. */
  sweep(trace: Trace, rule: SweepRule): void {
    sweepTriangles(trace, this.triangles, rule);
  }

  /** `nearby` must cover the point. */
  inWater(nearby: Nearby, point: Vec3): boolean {
    return inWater(this.triangles, nearby, point);
  }

  /** Whether a triangle lies between a point and the place at its height above or below `viewer`. */
  hides({ world }: Trace, point: Vec3, viewer: Vec3): boolean {
    const { sight } = this;
    const { from, to } = sight;
    copy(from, viewer);
    copy(to, point);
    from[2] = point[2];
    sight.world = world;
    sight.sweep();
    return sight.fraction < 1;
  }
}

const PLAIN_RULE: SweepRule = { gap: 1 / 1024, guardsGap: false, lookAhead: 0 };

/** A sweep by no game's rule, for a world of triangles. */
export class MeshTrace extends Trace {
  sweep(): void {
    this.world.mesh?.sweep(this, PLAIN_RULE);
  }
}
