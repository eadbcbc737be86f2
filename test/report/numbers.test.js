import { expect, test } from 'vitest';
import { clock, count, degrees, fixed, percent, roundedUp, signed, trimmed } from 'wishdir/report';

test('what rounds to zero has no sign', () => {
  expect([fixed(-0.004, 2), signed(-0.4), signed(0.4), trimmed(-0.0001)]).toEqual(['0.00', '0', '0', '0']);
  expect([signed(0.05, 2), signed(-12.5, 1), degrees(-45, 1)]).toEqual(['+0.05', '-12.5', '-45.0°']);
});

test('a missing figure is a dash', () => {
  expect([fixed(null), fixed(undefined, 2), percent(null), percent(0)]).toEqual(['-', '-', '-', '0 %']);
});

test('a clock carries a rounded second into the minutes', () => {
  const shown = [clock(7304), clock(67_304), clock(59_999, 2), clock(-1500, 1), clock(-1, 2), clock(65_000, 0)];
  expect(shown).toEqual(['7.304', '1:07.304', '1:00.00', '-1.5', '0.00', '1:05']);
});

test('a bound is never rounded down', () => {
  expect([roundedUp(403.5701), roundedUp(2.5, 2), trimmed(403.5701)]).toEqual(['403.571', '2.50', '403.57']);
});

test('a count has its noun and its thousands', () => {
  expect([count(1, 'run'), count(1_234_567, 'tick')]).toEqual(['1 run', '1,234,567 ticks']);
});
