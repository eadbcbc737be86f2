// Math.log, Math.exp and Math.pow differ between JavaScript engines. These use only + - * / and a
// number's bits, which do not. Each is good to about one unit in the last place.

import { Scalar, type ScalarRef } from './scalar.ts';

/** A number as the sum of two doubles. A power needs its logarithm to more digits than one holds. */
class Wide {
  high: number = Number.NaN;
  low: number = Number.NaN;
}

const answer = new Scalar();
const wide = new Wide();
const bits = new DataView(new ArrayBuffer(8));

// ln 2 in two parts. The first has 32 bits, so its product with an exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const EXPONENT_BIAS = 1023;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
const TWO_TO_54 = 18014398509481984;
/** Beyond this, e to the power is 0 or infinite. */
const LARGEST_LOG = 750;
/** 2^27 + 1, which cuts a double into halves whose products are exact (Dekker). */
const SPLITTER = 134217729;

/** The natural logarithm. */
export function logOf(x: ScalarRef): ScalarRef {
  wideLog(x);
  answer.value = wide.high;
  return answer;
}

export function expOf(x: ScalarRef): ScalarRef {
  wide.high = x.value;
  wide.low = 0;
  return wideExp();
}

export function powOf(base: ScalarRef, exponent: ScalarRef): ScalarRef {
  const x = base.value;
  const y = exponent.value;
  if (y === 2) answer.value = x * x;
  else if (y === 1) answer.value = x;
  else if (y === 0 || x === 1) answer.value = 1;
  else {
    answer.value = Number.isInteger(y) ? Math.abs(x) : x;
    wideLog(answer);
    const { low } = wide;
    wide.low = y;
    multiplyParts();
    wide.low += low * y;
    wideExp();
    if (x < 0 && y % 2 !== 0) answer.value = -answer.value;
  }
  return answer;
}

/** Replaces the two parts of `wide` by their exact product. */
function multiplyParts(): void {
  const { high: a, low: b } = wide;
  const aHigh = a * SPLITTER - (a * SPLITTER - a);
  const bHigh = b * SPLITTER - (b * SPLITTER - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  wide.high = a * b;
  wide.low = aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function wideLog({ value: x }: ScalarRef): void {
  if (!(x > 0 && x < Number.POSITIVE_INFINITY)) {
    wide.high = x === 0 ? Number.NEGATIVE_INFINITY : Math.sqrt(x);
    wide.low = 0;
    return;
  }
  // x = m × 2^twos, with m between √½ and √2.
  const tiny = x < SMALLEST_NORMAL;
  bits.setFloat64(0, tiny ? x * TWO_TO_54 : x);
  const top = bits.getInt32(0);
  bits.setInt32(0, (top & 0xfffff) | (EXPONENT_BIAS << 20));
  const halved = bits.getFloat64(0) > Math.SQRT2;
  const m = bits.getFloat64(0) * (halved ? 0.5 : 1);
  const twos = (top >> 20) - EXPONENT_BIAS + (halved ? 1 : 0) - (tiny ? 54 : 0);

  // ln m = 2 (s + s³/3 + s⁵/5 + ...) with s = (m - 1) / (m + 1). Only the first term needs extra digits.
  const sum = m + 1;
  const s = (m - 1) / sum;
  wide.high = s;
  wide.low = sum;
  multiplyParts();
  const sLow = (m - 1 - wide.high - wide.low - s * (m - (sum - 1))) / sum;
  const s2 = s * s;
  const s4 = s2 * s2;
  const tail = 1 / 15 + s2 * (1 / 17) + s4 * (1 / 19 + s2 * (1 / 21) + s4 * (1 / 23));
  const series = 1 / 3 + s2 * (1 / 5) + s4 * (1 / 7 + s2 * (1 / 9) + s4 * (1 / 11 + s2 * (1 / 13) + s4 * tail));

  const high = twos * LN2_HIGH + 2 * s;
  const low = twos * LN2_HIGH - high + 2 * s + (2 * (s * s2 * series + sLow * (1 + s2)) + twos * LN2_LOW);
  wide.high = high + low;
  wide.low = high - wide.high + low;
}

function wideExp(): ScalarRef {
  const { high, low } = wide;
  if (Math.abs(high) > LARGEST_LOG) {
    answer.value = high > 0 ? Number.POSITIVE_INFINITY : 0;
    return answer;
  }
  // The result is e^r × 2^twos, with r within ±(ln 2)/2.
  const twos = Math.floor(high * Math.LOG2E + 0.5) | 0;
  const rHigh = high - twos * LN2_HIGH;
  const rLow = low - twos * LN2_LOW;
  const r = rHigh + rLow;
  const r2 = r * r;
  const last = 1 / 3628800 + r * (1 / 39916800) + r2 * (1 / 479001600 + r * (1 / 6227020800));
  const tail = 1 / 720 + r * (1 / 5040) + r2 * (1 / 40320 + r * (1 / 362880) + r2 * last);
  const series = 1 / 2 + r * (1 / 6) + r2 * (1 / 24 + r * (1 / 120) + r2 * tail);
  const linear = 1 + rHigh;
  const near = linear + (1 - linear + rHigh + (rLow + r2 * series));

  // In two halves, since 2^twos itself may be out of range.
  bits.setInt32(4, 0);
  bits.setInt32(0, ((twos >> 1) + EXPONENT_BIAS) << 20);
  const half = bits.getFloat64(0);
  answer.value = near * half * (twos & 1 ? 2 * half : half);
  return answer;
}
