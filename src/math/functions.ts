// Stand-ins for the functions of `Math` that differ between JavaScript engines, on plain numbers.
// V8 may box such numbers, so code inside a tick calls what these wrap.

import { Angle, sinCos } from './angle.ts';
import { atan2Of } from './arctangent.ts';
import { expOf } from './exponential.ts';
import { Scalar } from './scalar.ts';

const angle = new Angle();
const first = new Scalar();
const second = new Scalar();

export function sin(radians: number): number {
  angle.radians = radians;
  sinCos(angle);
  return angle.sin;
}

export function cos(radians: number): number {
  angle.radians = radians;
  sinCos(angle);
  return angle.cos;
}

export function atan2(y: number, x: number): number {
  first.value = y;
  second.value = x;
  return atan2Of(first, second).value;
}

/** NaN outside -1 to 1. */
export function acos(cosine: number): number {
  return atan2(Math.sqrt((1 - cosine) * (1 + cosine)), cosine);
}

/** For lengths whose squares a double can hold. */
export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function exp(x: number): number {
  first.value = x;
  return expOf(first).value;
}
