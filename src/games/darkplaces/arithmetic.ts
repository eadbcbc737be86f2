// The few operations that QuakeC does in its own way.

import { dot, type Vec3 } from '../../math/vec3.ts';

/** Normalises in place, by a reciprocal that stays in double precision. Zero stays zero. */
export function unit(a: Vec3): void {
  const square = dot(a, a).value;
  const reciprocal = square === 0 ? 0 : 1 / Math.sqrt(square);
  a[0] *= reciprocal;
  a[1] *= reciprocal;
  a[2] *= reciprocal;
}

/** The lower limit is tested first, which matters under settings that make the limits cross. */
export function bound(low: number, x: number, high: number): number {
  return x < low ? low : x < high ? x : high;
}
