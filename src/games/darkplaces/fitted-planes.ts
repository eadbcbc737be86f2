// DarkPlaces does not use a brush's planes as stated. It finds the brush's corners, rounds them to
// float32, and moves each plane to the furthest one. That mostly shifts a slope by a rounding error.

import { FaceCutter } from '../../collision/brush/face-cutter.ts';
import type { BrushSolids } from '../../collision/brush/solids.ts';
import { Shape } from '../../collision/brush/solids.ts';

const f = Math.fround;

/** A corner this little outside a plane is not cut off by it. */
const ON_PLANE = 1 / 16;
/** A corner counts only if its squared distance from every earlier one is at least this. */
const DISTINCT = 1 / 16;
/** Faces are cut from squares whose size is a multiple of this. */
const SQUARE_STEP = 1024;

/** How far a plane may move outwards. That is all rounding needs, and the caches allow for it. */
export const MOST_GROWTH: number = 1 / 1024;

const bySolids = new WeakMap<BrushSolids, FittedPlanes>();

/** The distances that DarkPlaces gives brushes' planes, each solid's worked out when it is first met. */
export class FittedPlanes {
  /** By plane. Call `fit` for a solid before reading its own. */
  readonly distances: Float32Array;
  /** By solid: 1 once it has been fitted. */
  readonly done: Uint8Array;
  private readonly solids: BrushSolids;
  private readonly cutter: FaceCutter;
  /** The brush's corners so far, three numbers each. */
  private points: Float32Array = new Float32Array(0);
  private pointCount = 0;

  /** Shared by all players among those solids. */
  static of(solids: BrushSolids): FittedPlanes {
    const fitted = bySolids.get(solids) ?? new FittedPlanes(solids);
    bySolids.set(solids, fitted);
    return fitted;
  }

  private constructor(solids: BrushSolids) {
    this.solids = solids;
    this.cutter = new FaceCutter(solids, ON_PLANE);
    this.distances = new Float32Array(solids.planes.length / 4);
    this.done = new Uint8Array(solids.shapes.length);
  }

  fit(solid: number): void {
    const { planes, firstPlane, shapes } = this.solids;
    this.pointCount = 0;
    if (shapes[solid] === Shape.brush) this.findCorners(solid);
    const { points, pointCount, distances } = this;
    for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++) {
      const at = 4 * plane;
      // What has no corners, such as a piece of a patch, keeps the planes that it came with.
      let furthest = pointCount === 0 ? planes[at + 3] : Number.NEGATIVE_INFINITY;
      for (let p = 0; p < 3 * pointCount; p += 3) {
        const reach = f(
          f(f(points[p] * planes[at]) + f(points[p + 1] * planes[at + 1])) + f(points[p + 2] * planes[at + 2]),
        );
        if (reach > furthest) furthest = reach;
      }
      distances[plane] = Math.min(furthest, planes[at + 3] + MOST_GROWTH);
    }
    this.done[solid] = 1;
  }

  /** Face by face, in the order of the planes. */
  private findCorners(solid: number): void {
    const { cutter } = this;
    const { planes, firstPlane } = this.solids;
    let furthest = 0;
    for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++) {
      furthest = Math.max(furthest, Math.abs(planes[4 * plane + 3]));
    }
    cutter.size = Math.floor((4 * furthest) / SQUARE_STEP + 2) * SQUARE_STEP;
    for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++) {
      if (!cutter.cutFace(solid, plane)) continue;
      for (let corner = 0; corner < cutter.count; corner++) this.addCorner(3 * corner);
    }
  }

  private addCorner(at: number): void {
    const end = 3 * this.pointCount;
    if (end === this.points.length) {
      const longer = new Float32Array(4 * end + 192);
      longer.set(this.points);
      this.points = longer;
    }
    const { points } = this;
    for (let axis = 0; axis < 3; axis++) points[end + axis] = this.cutter.corners[at + axis];
    for (let earlier = 0; earlier < end; earlier += 3) {
      const x = f(points[end] - points[earlier]);
      const y = f(points[end + 1] - points[earlier + 1]);
      const z = f(points[end + 2] - points[earlier + 2]);
      if (f(f(f(x * x) + f(y * y)) + f(z * z)) < DISTINCT) return;
    }
    this.pointCount++;
  }
}
