// DarkPlaces does not sweep against a brush's planes as stated. It finds the brush's corners, rounds them to
// float32, and moves each plane to the furthest one: mostly by a rounding error, but on a bevel by up to 1/16.

import { makeEmpty } from '../../collision/box-index.ts';
import { inFieldOrder } from '../../collision/brush/collider.ts';
import { FaceCutter } from '../../collision/brush/face-cutter.ts';
import { BOX_PLANES, type BrushSolids, Shape } from '../../collision/brush/solids.ts';
import type { IdList } from '../../collision/id-list.ts';

const f = Math.fround;

/** A corner this little outside a plane is not cut off by it. */
const ON_PLANE = 1 / 16;
/** Faces are cut from squares whose size is a multiple of this. */
const SQUARE_STEP = 1024;

/** The details that decide where planes end up. */
export interface FitRule {
  readonly Cutter: typeof FaceCutter;
  /** A corner counts only if its squared distance from every earlier one is at least this. */
  readonly distinct: number;
  /** How far a plane may move outwards. */
  readonly mostGrowth: number;
  /** Whether a map's brush is left out, given its number of planes and of triangles in its faces. */
  leavesOut(planes: number, triangles: number): boolean;
  /** What has been fitted by this rule. All players share it. */
  readonly fitted: WeakMap<BrushSolids, FittedBrushes>;
}

export const engineFit: FitRule = {
  Cutter: FaceCutter,
  distinct: 1 / 16,
  mostGrowth: Infinity,
  // The engine has no room for more, so players pass through a map's spheres.
  leavesOut: (planes, triangles) => planes > 255 || triangles > 85 || triangles === 0,
  fitted: new WeakMap(),
};

/** Brushes as DarkPlaces sweeps against them. Each is fitted when a player first comes near, to keep loading quick. */
export class FittedBrushes {
  /** With planes and bounds of their own, which are the stated ones until a solid is fitted. */
  readonly solids: BrushSolids;
  /** By solid: 1 once it has been fitted. */
  readonly done: Uint8Array;
  private readonly rule: FitRule;
  private readonly cutter: FaceCutter;
  /** The brush's corners so far, three numbers each. */
  private points: Float32Array = new Float32Array(0);
  private pointCount = 0;

  static of(stated: BrushSolids, rule: FitRule): FittedBrushes {
    const fitted = rule.fitted.get(stated) ?? new FittedBrushes(stated, rule);
    rule.fitted.set(stated, fitted);
    return fitted;
  }

  private constructor(stated: BrushSolids, rule: FitRule) {
    this.solids = inFieldOrder({ ...stated, bounds: stated.bounds.slice(), planes: stated.planes.slice() });
    this.done = new Uint8Array(stated.shapes.length);
    this.rule = rule;
    this.cutter = new rule.Cutter(stated, ON_PLANE);
  }

  fitAll({ ids, count }: IdList): void {
    for (let at = 0; at < count; at++) if (this.done[ids[at]] === 0) this.fit(ids[at]);
  }

  fit(solid: number): void {
    const { bounds, planes, firstPlane, shapes, tree } = this.solids;
    this.done[solid] = 1;
    if (shapes[solid] !== Shape.brush) return;
    const first = firstPlane[solid];
    const end = firstPlane[solid + 1];
    const triangles = this.findCorners(solid);
    if (tree !== null && this.rule.leavesOut(end - first, triangles)) makeEmpty(bounds, 6 * solid);
    else if (triangles > 0) {
      for (let plane = first; plane < end; plane++) this.movePlane(4 * plane);
      for (let side = 0; side < BOX_PLANES; side++) {
        const distance = planes[4 * (first + side) + 3];
        bounds[6 * solid + (side >> 1) + 3 * (side & 1)] = side & 1 ? distance : -distance;
      }
    }
  }

  /** Face by face, in the order of the planes. Returns how many triangles the faces make. */
  private findCorners(solid: number): number {
    const { cutter } = this;
    const { planes, firstPlane } = this.solids;
    let furthest = 0;
    for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++) {
      furthest = Math.max(furthest, Math.abs(planes[4 * plane + 3]));
    }
    cutter.size = Math.floor((4 * furthest) / SQUARE_STEP + 2) * SQUARE_STEP;
    this.pointCount = 0;
    let triangles = 0;
    for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++) {
      if (!cutter.cutFace(solid, plane)) continue;
      triangles += cutter.count - 2;
      for (let corner = 0; corner < cutter.count; corner++) this.addCorner(3 * corner);
    }
    return triangles;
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
      if (f(f(f(x * x) + f(y * y)) + f(z * z)) < this.rule.distinct) return;
    }
    this.pointCount++;
  }

  private movePlane(at: number): void {
    const { points, pointCount } = this;
    const { planes } = this.solids;
    let furthest = -Infinity;
    for (let p = 0; p < 3 * pointCount; p += 3) {
      const reach = f(
        f(f(points[p] * planes[at]) + f(points[p + 1] * planes[at + 1])) + f(points[p + 2] * planes[at + 2]),
      );
      if (reach > furthest) furthest = reach;
    }
    planes[at + 3] = Math.min(furthest, planes[at + 3] + this.rule.mostGrowth);
  }
}
