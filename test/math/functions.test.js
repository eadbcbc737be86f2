import { expect, test } from 'vitest';
import { logOf, powOf } from '../../src/math/exponential.ts';
import * as functions from '../../src/math/functions.ts';
import { seededRandom } from '../support/random-play.js';

const ours = {
  ...functions,
  log: (value) => logOf({ value }).value,
  pow: (base, exponent) => powOf({ value: base }, { value: exponent }).value,
};
const random = seededRandom(7);
const within = (size) => (2 * random() - 1) * size;
const anySize = () => 10 ** within(9);

const ARGUMENTS = {
  sin: () => [within(7)],
  cos: () => [within(7)],
  atan2: () => [within(anySize()), within(anySize())],
  acos: () => [within(1)],
  hypot: () => [within(1000), within(1000)],
  log: () => [random() < 0.5 ? anySize() : 1 + within(0.5)],
  exp: () => [within(random() < 0.5 ? 700 : 2)],
  pow: () => [random() < 0.5 ? anySize() : random(), within(4)],
};

test.each(Object.keys(ARGUMENTS))("%s is within two last places of V8's, and rounds to the same float32", (name) => {
  let worst = 0;
  let otherFloats = 0;
  for (let count = 0; count < 50_000; count++) {
    const given = ARGUMENTS[name]();
    const [got, expected] = [ours[name](...given), Math[name](...given)];
    worst = Math.max(worst, Math.abs(got / expected - 1));
    if (Math.fround(got) !== Math.fround(expected)) otherFloats++;
  }
  expect(worst).toBeLessThanOrEqual(2 * Number.EPSILON);
  expect(otherFloats).toBe(0);
});

test('the axes and diagonals have their exact angles, signed zeros included', () => {
  const values = [0, -0, 360, -360, Infinity, -Infinity, Number.NaN];
  for (const y of values) for (const x of values) expect(ours.atan2(y, x)).toBe(Math.atan2(y, x));
  expect([1, 0, -1, 2].map(ours.acos)).toEqual([0, Math.PI / 2, Math.PI, Number.NaN]);
});

test('a power that a double can hold exactly is exact', () => {
  for (let base = 2; base < 200; base++) {
    expect(ours.pow(-base, 3)).toBe(-base * base * base);
    expect(ours.pow(base * base, 2.5)).toBe(base * base * base * base * base);
  }
  expect([ours.pow(2, -1074), ours.pow(0, 0), ours.pow(0, 2.5), ours.pow(0, -1)]).toEqual([5e-324, 1, 0, Infinity]);
  expect(ours.pow(-2, 0.5)).toBeNaN();
});

test('log and exp meet the ends of their ranges', () => {
  for (const x of [0, 1, -1, 5e-324, Infinity, Number.NaN]) expect(ours.log(x)).toBe(Math.log(x));
  for (const x of [0, 710, -800, Infinity, -Infinity, Number.NaN]) expect(ours.exp(x)).toBe(Math.exp(x));
});
