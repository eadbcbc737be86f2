import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FixedLoop } from '../../src/play/index.ts';

const startedLoop = (tick = () => {}, options = {}) => {
  const loop = new FixedLoop(tick, { tickMsec: 8, ...options });
  loop.advance(1000);
  return loop;
};

test('runs the ticks that are due, and says how far the next one is', () => {
  const loop = startedLoop();
  expect([loop.advance(1006), loop.alpha]).toEqual([0, 0.75]);
  expect([loop.advance(1026), loop.alpha]).toEqual([3, 0.25]);
});

test('ticks fall at the same times however the frames do', () => {
  const frames = fc.array(fc.double({ min: 0, max: 200, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(frames, fc.constantFrom(8, 7.8125, 15), (gaps, tickMsec) => {
      const times = [];
      const loop = startedLoop(() => times.push(loop.tickTime), { tickMsec });
      let now = 1000;
      for (const gap of gaps) {
        now += gap;
        loop.advance(now);
        expect(loop.alpha >= 0 && loop.alpha <= 1).toBe(true);
      }
      expect(times).toEqual(times.map((_, n) => 1000 + (n + 1) * tickMsec));
      expect(now - loop.tickTime).toBeLessThan(tickMsec);
    }),
  );
});

test('an hour in a hidden tab costs a quarter of a second of ticks, once', () => {
  const loop = startedLoop();
  expect(loop.advance(3_601_000)).toBe(31);
  expect(loop.advance(3_601_016)).toBe(2);
  expect(startedLoop(undefined, { catchUpMsec: 80 }).advance(9000)).toBe(10);
});

test('a pause holds the picture still and is not made up for', () => {
  const loop = startedLoop();
  loop.advance(1010);
  loop.paused = true;
  expect([loop.advance(1100), loop.alpha]).toEqual([0, 0.25]);
  loop.paused = false;
  expect([loop.advance(5000), loop.alpha]).toEqual([0, 0.25]);
  expect([loop.advance(5008), loop.alpha]).toEqual([1, 0.25]);
});

test('a tick that pauses the loop is the last, and is the one drawn', () => {
  const loop = startedLoop(() => {
    loop.paused = true;
  });
  expect([loop.advance(1100), loop.alpha]).toEqual([1, 1]);
});

test('slow motion spaces the ticks out, starting from the same picture', () => {
  const loop = startedLoop();
  loop.advance(1004);
  loop.timeScale = 0.25;
  expect([loop.advance(1004), loop.alpha]).toEqual([0, 0.5]);
  expect([loop.advance(1164), loop.alpha]).toEqual([5, 0.5]);
});

test('a clock that goes back runs nothing, and then carries on', () => {
  const loop = startedLoop();
  expect([loop.advance(500), loop.advance(516)]).toEqual([0, 2]);
});

test('numbers that would stop or hang it are refused', () => {
  const loop = startedLoop();
  expect(() => loop.advance()).toThrow('the time of a frame must be a finite number, not undefined');
  expect(() => Object.assign(loop, { timeScale: 0 })).toThrow('"timeScale" must be a number from 0.001 to 16, not 0');
  expect(() => startedLoop(undefined, { tickMsec: 0 })).toThrow(/"tickMsec" must be/);
  expect(() => startedLoop(undefined, { catchUpMsec: Infinity })).toThrow(/"catchUpMsec" must be/);
  expect(loop.advance(1008)).toBe(1);
});
