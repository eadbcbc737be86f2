// Vector arithmetic as the engines do it: every operation rounds to float32, left to right.
// A store into a Vec3 is one such rounding. Outputs come first, and may be the same array as an input.

import { Scalar, type ScalarRef } from './scalar.ts';

const f = Math.fround;
const answer = new Scalar();

export type Vec3 = Float32Array;

/** A point or velocity as users and files give it. */
export type Triple = ArrayLike<number>;

export function vec3(x = 0, y = 0, z = 0): Vec3 {
  const out = new Float32Array(3);
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** A vector for one module's own use, which is as quick to read as `registers`. */
export function scratchVec3(): Vec3 {
  return new Float32Array(new ArrayBuffer(12));
}

export function copy(out: Vec3, a: Vec3): void {
  out[0] = a[0];
  out[1] = a[1];
  out[2] = a[2];
}

export function clear(out: Vec3): void {
  out[0] = 0;
  out[1] = 0;
  out[2] = 0;
}

/** Copies the horizontal part. */
export function flatten(out: Vec3, a: Vec3): void {
  out[0] = a[0];
  out[1] = a[1];
  out[2] = 0;
}

export function equal(a: Vec3, b: Vec3): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

export function add(out: Vec3, a: Vec3, b: Vec3): void {
  out[0] = a[0] + b[0];
  out[1] = a[1] + b[1];
  out[2] = a[2] + b[2];
}

export function subtract(out: Vec3, a: Vec3, b: Vec3): void {
  out[0] = a[0] - b[0];
  out[1] = a[1] - b[1];
  out[2] = a[2] - b[2];
}

export function scale(out: Vec3, a: Vec3, factor: ScalarRef): void {
  const k = factor.value;
  out[0] = a[0] * k;
  out[1] = a[1] * k;
  out[2] = a[2] * k;
}

/** `out = a + b * factor`. */
export function addScaled(out: Vec3, a: Vec3, b: Vec3, factor: ScalarRef): void {
  const k = factor.value;
  out[0] = a[0] + f(b[0] * k);
  out[1] = a[1] + f(b[1] * k);
  out[2] = a[2] + f(b[2] * k);
}

export function cross(out: Vec3, a: Vec3, b: Vec3): void {
  const x = f(a[1] * b[2]) - f(a[2] * b[1]);
  const y = f(a[2] * b[0]) - f(a[0] * b[2]);
  out[2] = f(a[0] * b[1]) - f(a[1] * b[0]);
  out[0] = x;
  out[1] = y;
}

export function dot(a: Vec3, b: Vec3): ScalarRef {
  answer.value = f(f(f(a[0] * b[0]) + f(a[1] * b[1])) + f(a[2] * b[2]));
  return answer;
}

export function length(a: Vec3): ScalarRef {
  answer.value = f(Math.sqrt(dot(a, a).value));
  return answer;
}

/** The length of the horizontal part: what players call speed. */
export function flatLength(a: Vec3): ScalarRef {
  answer.value = f(Math.sqrt(f(f(a[0] * a[0]) + f(a[1] * a[1]))));
  return answer;
}

/**
 * Scales `a` by its reciprocal length, in place, as Quake 3 does. The answer is the length as Quake 3
 * reports it, the square times that reciprocal, which can differ from `length` in the last bit.
 */
export function normalize(a: Vec3): ScalarRef {
  const x = a[0];
  const y = a[1];
  const z = a[2];
  const square = f(f(f(x * x) + f(y * y)) + f(z * z));
  answer.value = square;
  // Most axes are unit vectors already, and the root and division are the slow part.
  if (square === 0 || square === 1) return answer;
  const reciprocal = f(1 / f(Math.sqrt(square)));
  a[0] = x * reciprocal;
  a[1] = y * reciprocal;
  a[2] = z * reciprocal;
  answer.value = f(square * reciprocal);
  return answer;
}
