import { expect, test } from 'vitest';
import { checkLimit, usageCheck, worldCheck } from '../src/check.ts';

test('a sound value is returned', () => {
  const point = new Float32Array([1, 2, 3]);
  expect(usageCheck.number('fov', 179, 1, 179)).toBe(179);
  expect(usageCheck.whole('ticks', 0)).toBe(0);
  expect(usageCheck.flag('ease', undefined)).toBe(false);
  expect(usageCheck.point('origin', point, 3)).toBe(point);
  expect(usageCheck.object('a stop', { speed: 1, _why: '' }, ['speed']).speed).toBe(1);
});

test.each([
  [(check) => check.number('fov', '90', 1, 179), '"fov" must be a number from 1 to 179, not "90"'],
  [(check) => check.number('a time', Number.NaN), 'a time must be a finite number, not NaN'],
  [(check) => check.number('waitMs', Infinity, 0), '"waitMs" must be a number from 0 up, not Infinity'],
  [(check) => check.whole('--ticks', 1.5, 1), '--ticks must be a whole number from 1 up, not 1.5'],
  [(check) => check.flag('ease', 1), '"ease" must be true or false, not 1'],
  [(check) => check.text('about', null), '"about" must be text, not null'],
  [(check) => check.oneOf('side', 'lfet', ['left', 'right']), 'unknown side "lfet"; did you mean "left"?'],
  [(check) => check.oneOf('side', 'middle', ['left', 'right']), 'unknown side "middle"; expected one of left, right'],
  [(check) => check.point('to', 'abc'), '"to" must be three numbers, [x, y, z], not "abc"'],
  [(check) => check.point('to', [0, 0, 1e39]), '"to" must be three finite numbers, not 1e+39'],
  [(check) => check.point('to', [0, -11, 0], 10), '"to" must be three finite numbers within ±10, not -11'],
  [(check) => check.object('a stop', []), 'a stop must be an object, not a list'],
  [(check) => check.object('a stop', { sped: 1 }, ['speed']), 'in a stop, unknown key "sped"; did you mean "speed"?'],
  [(check) => check.each('pad', [{ name: 'up' }], () => check.refuse('no')), 'pad 1 ("up"): no'],
])('a fault has the code of its checker: %#', (run, message) => {
  expect(() => run(usageCheck)).toThrow(expect.objectContaining({ code: 'bad-usage', message }));
  expect(() => run(worldCheck)).toThrow(expect.objectContaining({ code: 'bad-world', message }));
});

test('a limit may be reached but not passed', () => {
  checkLimit(2, 'pads', 2);
  const error = { code: 'too-large', message: '3 pads; the limit is 2' };
  expect(() => checkLimit(3, 'pads', 2)).toThrow(expect.objectContaining(error));
});
