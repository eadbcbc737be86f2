// A moving box against one triangle, by separating axes, in double precision. Along each axis the box has
// a height over the triangle, which is negative where the two overlap, and an approach: what the move takes off it.

import { FLATNESS, type Triangles } from './triangles.ts';

const FLAT = FLATNESS;
/** A move along a surface may dip this far into it. */
const GRAZE_DEPTH = 4 * FLAT;
/** A move that starts deeper than this starts in a solid. */
const SOLID_DEPTH = 8 * FLAT;
/** The face, the box's three axes, and each of those across each edge. */
const AXES = 13;
const FIRST_EDGE_AXIS = 4;

export const Outcome = { miss: 0, graze: 1, hit: 2, startsInside: 3, staysInside: 4 } as const;
const { miss, graze, hit, startsInside, staysInside } = Outcome;

/** A direction out of a triangle, with the box's height and approach along it. */
export class Side {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  height = 0.5;
  approach = 0.5;

  copy(source: Side): void {
    this.x = source.x;
    this.y = source.y;
    this.z = source.z;
    this.height = source.height;
    this.approach = source.approach;
  }
}

export class Contact {
  /** The middle of the box at the start, its move, and its half size. */
  readonly start: Float64Array = new Float64Array(3);
  readonly move: Float64Array = new Float64Array(3);
  readonly half: Float64Array = new Float64Array(3);
  /** The share of the move, 1 or more, within which a hit is looked for. */
  horizon = 0.5;
  /** An approach no greater than this is put down to rounding. */
  slop = 0.5;

  /** The side of the triangle's plane that the box starts on. */
  readonly face: Side = new Side();
  /** The side that was hit or grazed. */
  readonly side: Side = new Side();
  hitFace = false;
  /** The greatest height at the start. Only a miss leaves it too low. */
  clearance = 0.5;

  private readonly grazed = new Side();

  /** Fills in `face`. That alone rules out most triangles. */
  measureFace({ planes, planeOf }: Triangles, triangle: number): void {
    const { start, move, half, face } = this;
    const at = 4 * planeOf[triangle];
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    const above = start[0] * x + start[1] * y + start[2] * z - planes[at + 3];
    const sign = above < 0 ? -1 : 1;
    face.x = sign * x;
    face.y = sign * y;
    face.z = sign * z;
    face.height = sign * above - (half[0] * Math.abs(x) + half[1] * Math.abs(y) + half[2] * Math.abs(z));
    face.approach = -sign * (move[0] * x + move[1] * y + move[2] * z);
  }

  /** Returns an `Outcome` for the triangle whose face was just measured. */
  test({ corners }: Triangles, triangle: number): number {
    const { start, move, half, face, side, grazed, horizon, slop } = this;
    const at = 9 * triangle;
    // A ray is given a little body, so that it cannot slip through a seam.
    const halfX = Math.max(half[0], SOLID_DEPTH);
    const halfY = Math.max(half[1], SOLID_DEPTH);
    const halfZ = Math.max(half[2], SOLID_DEPTH);
    let entry = -Infinity;
    let exit = horizon;
    let entryAxis = -1;
    let clearance = -Infinity;
    let leaves = false;
    let grazeHeight = -Infinity;
    let endsOutside = false;

    for (let axis = 0; axis < AXES; axis++) {
      let { x, y, z, height, approach } = face;
      let thickness = 2 * (halfX * Math.abs(x) + halfY * Math.abs(y) + halfZ * Math.abs(z));
      if (axis > 0) {
        const boxAxis = (axis - 1) % 3;
        if (axis < FIRST_EDGE_AXIS) {
          x = boxAxis === 0 ? 1 : 0;
          y = boxAxis === 1 ? 1 : 0;
          z = boxAxis === 2 ? 1 : 0;
        } else {
          const tail = at + axis - FIRST_EDGE_AXIS - boxAxis;
          const head = tail === at + 6 ? at : tail + 3;
          const u = corners[head + ((boxAxis + 1) % 3)] - corners[tail + ((boxAxis + 1) % 3)];
          const v = corners[head + ((boxAxis + 2) % 3)] - corners[tail + ((boxAxis + 2) % 3)];
          // This one would be an axis of the box again.
          if (u === 0 || v === 0) continue;
          const scale = 1 / Math.sqrt(u * u + v * v);
          x = scale * (boxAxis === 0 ? 0 : boxAxis === 1 ? u : -v);
          y = scale * (boxAxis === 1 ? 0 : boxAxis === 2 ? u : -v);
          z = scale * (boxAxis === 2 ? 0 : boxAxis === 0 ? u : -v);
        }
        const a = corners[at] * x + corners[at + 1] * y + corners[at + 2] * z;
        const b = corners[at + 3] * x + corners[at + 4] * y + corners[at + 5] * z;
        const c = corners[at + 6] * x + corners[at + 7] * y + corners[at + 8] * z;
        const low = a < b ? (a < c ? a : c) : b < c ? b : c;
        const high = a > b ? (a > c ? a : c) : b > c ? b : c;
        const above = start[0] * x + start[1] * y + start[2] * z - (low + high) / 2;
        const sign = above < 0 ? -1 : 1;
        x *= sign;
        y *= sign;
        z *= sign;
        thickness = high - low + 2 * (halfX * Math.abs(x) + halfY * Math.abs(y) + halfZ * Math.abs(z));
        height = sign * above - thickness / 2;
        approach = -(move[0] * x + move[1] * y + move[2] * z);
      }

      if (height > 0 && height > approach * horizon) return miss;
      const after = height - approach;
      if (after > -SOLID_DEPTH || after < -thickness) endsOutside = true;
      if (height > clearance) {
        clearance = height;
        leaves = approach <= 0;
      }
      if (approach <= slop && height > -GRAZE_DEPTH && after > -GRAZE_DEPTH && after > grazeHeight) {
        grazeHeight = after;
        grazed.x = x;
        grazed.y = y;
        grazed.z = z;
        grazed.height = height;
        grazed.approach = approach;
      }
      if (approach === 0) continue;
      exit = Math.min(exit, (approach > 0 ? height + thickness : height) / approach);
      if (approach < 0 || height <= -SOLID_DEPTH) continue;
      // An edge must be met clearly later than a side of the box, whose normal is exact.
      const time = (axis < FIRST_EDGE_AXIS ? height : height - FLAT) / approach;
      if (time > entry) {
        entry = time;
        entryAxis = axis;
        side.x = x;
        side.y = y;
        side.z = z;
        side.height = height;
        side.approach = approach;
      }
    }

    this.clearance = clearance;
    if (clearance <= -SOLID_DEPTH) return endsOutside ? startsInside : staysInside;
    if (entry > exit) return miss;
    if (grazeHeight > -Infinity) {
      side.copy(grazed);
      return graze;
    }
    if (leaves) return miss;
    // Meeting an edge level with the face is meeting the face: the edge may be a seam.
    const level = face.approach > 0 && face.height - Math.max(entry, 0) * face.approach >= -2 * FLAT;
    this.hitFace = entryAxis === 0 || level;
    if (this.hitFace) side.copy(face);
    return hit;
  }
}
