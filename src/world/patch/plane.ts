import type { Vec3 } from '../../math/vec3.ts';
import type { Plane } from '../builder.ts';

const f = Math.fround;

/** Points this close to a plane, or to each other, count as on it. */
export const NEAR = 0.1;

/** Planes match if they differ by less than these. */
export const NORMAL_TOLERANCE = 0.0001;
export const DISTANCE_TOLERANCE = 0.02;

/** How far a point is in front of a plane. */
export function heightOver(plane: Plane, point: Vec3): number {
  return f(f(f(f(point[0] * plane[0]) + f(point[1] * plane[1])) + f(point[2] * plane[2])) - plane[3]);
}

export function negate(plane: Plane): Plane {
  return [-plane[0], -plane[1], -plane[2], -plane[3]];
}

/** 1 if two planes match, -1 if one matches the other's negation, and otherwise 0. */
export function match(a: Plane, b: Plane): number {
  if (agree(a, b, 1)) return 1;
  return agree(a, b, -1) ? -1 : 0;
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
