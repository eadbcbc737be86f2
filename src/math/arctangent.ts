// Math.atan2 differs between JavaScript engines. This uses only + - * /, which do not.

import { Scalar, type ScalarRef } from './scalar.ts';

const answer = new Scalar();

/** The arctangents of 0, 1/4, 1/2, 3/4 and 1, and what rounding took from each. */
const KNOWN = new Float64Array([0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, Math.PI / 4]);
const KNOWN_LOW = new Float64Array([
  0, 1.0698755618734451e-17, 2.2698777452961687e-17, 1.5834785051444286e-17, 3.061616997868383e-17,
]);
const PI_LOW = 1.2246467991473532e-16;

/** The angle of the point (x, y), from -π to π, to about one unit in the last place. */
export function atan2Of(y: ScalarRef, x: ScalarRef): ScalarRef {
  const across = Math.abs(y.value);
  const along = Math.abs(x.value);
  const steep = across > along;
  let slope = steep ? along / across : across / along;
  if (across === along) slope = across === 0 ? 0 : 1;

  // Turn back by the nearest known angle, which leaves a slope within ±1/8 for the Taylor series.
  const quarters = (4 * slope + 0.5) | 0;
  const t = (slope - quarters / 4) / (1 + (slope * quarters) / 4);
  const t2 = t * t;
  const t4 = t2 * t2;
  const tail = 1 / 11 - t2 * (1 / 13) + t4 * (1 / 15 - t2 * (1 / 17));
  const series = 1 / 3 - t2 * (1 / 5) + t4 * (1 / 7 - t2 * (1 / 9) + t4 * tail);
  let angle = KNOWN[quarters] + (t + (KNOWN_LOW[quarters] - t * t2 * series));

  // The reciprocal tells -0 from 0.
  const behind = x.value < 0 || 1 / x.value < 0;
  if (steep) angle = Math.PI / 2 + (PI_LOW / 2 + (behind ? angle : -angle));
  else if (behind) angle = Math.PI + (PI_LOW - angle);
  answer.value = y.value < 0 || 1 / y.value < 0 ? -angle : angle;
  return answer;
}
