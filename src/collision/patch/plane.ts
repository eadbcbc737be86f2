import type { Vec3 } from '../../math/vec3.ts';
import type { Plane } from '../brush/solids.ts';

const f = Math.fround;

/** Points this close to a plane, or to each other, count as on it. */
export const NEAR = 0.1;

/** Planes match if they differ by less than these. */
export const NORMAL_TOLERANCE = 0.0001;
const DISTANCE_TOLERANCE = 0.02;
/** Normals with a smaller dot product are far from matching. */
const ROUGHLY_PARALLEL = 0.99;

/** Eight or more float32 steps of a coordinate, which is more than a height can be out by. */
export const ROUNDING_PER_UNIT: number = 1 / (1 << 20);

/** The dot product of a vector with a plane's normal. */
export function along(plane: Plane, vector: Vec3): number {
  return f(f(f(vector[0] * plane[0]) + f(vector[1] * plane[1])) + f(vector[2] * plane[2]));
}

/** How far a point is in front of a plane. */
export function heightOver(plane: Plane, point: Vec3): number {
  return f(along(plane, point) - plane[3]);
}

export function negate(plane: Plane): Plane {
  return [-plane[0], -plane[1], -plane[2], -plane[3]];
}

/** 1 if two planes match, -1 if one matches the other's negation, and otherwise 0. */
export function match(a: Plane, b: Plane): number {
  const alike = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  if (alike > ROUGHLY_PARALLEL) return agree(a, b, 1) ? 1 : 0;
  return alike < -ROUGHLY_PARALLEL && agree(a, b, -1) ? -1 : 0;
}

function agree(a: Plane, b: Plane, sign: number): boolean {
  return (
    Math.abs(f(a[3] - sign * b[3])) < DISTANCE_TOLERANCE &&
    Math.abs(f(a[0] - sign * b[0])) < NORMAL_TOLERANCE &&
    Math.abs(f(a[1] - sign * b[1])) < NORMAL_TOLERANCE &&
    Math.abs(f(a[2] - sign * b[2])) < NORMAL_TOLERANCE
  );
}

/** A side of a facet: a shared plane, which is `flipped` if it must be negated to face outwards. */
export interface Border {
  readonly plane: Plane;
  readonly flipped: boolean;
}

export function outwards({ plane, flipped }: Border): Plane {
  return flipped ? negate(plane) : plane;
}
