import { expect, test } from 'vitest';
import { analyzeRun } from '../../src/analysis/index.ts';
import { JumpMeter, measureJump } from '../../src/analysis/jump-meter.ts';
import { builtInWorld, createPlayer, games, makeRun } from '../../src/index.ts';
import { play } from './play.js';

const flat = builtInWorld('flat');

/** A jump along +x, with the command that `commandAt` gives for each tick. */
function jump(game, speed, commandAt = () => ({})) {
  const commands = Array.from({ length: 200 }, (_, tick) => ({ jump: tick === 0, ...commandAt(tick) }));
  return measureJump(createPlayer(game, { velocity: [speed, 0, 0], onGround: true }), flat, commands);
}

test('a KZ jump at 276.54 units/s, without strafes and landing ducked, measures 246.6 with the hull', () => {
  const { distance, takeoff, runup, strafes } = jump(games.simplekz, 276.54, (tick) => ({ crouch: tick >= 50 }));
  expect(distance + 32).toBeCloseTo(246.6, 1);
  expect([takeoff, runup, strafes]).toEqual([0, 0, 0]);
});

test.each(Object.keys(games))('%s: a jump from a standstill goes nowhere', (name) => {
  expect(jump(games[name], 0).distance).toBe(0);
});

test('commands that end before the landing give no jump', () => {
  expect(measureJump(createPlayer(games.vq3, { onGround: true }), flat, [{ jump: true }, {}])).toBeUndefined();
});

test('the landing point is the first contact, or for a hover the next one, or else straight below', () => {
  const landingPoint = (height, vz, after) => {
    const before = { origin: [100, 0, height], velocity: [256, 0, vz + 3.125] };
    const tick = { before, state: { origin: [102, 0, after] }, msec: 7.8125 };
    return new JumpMeter(games.csgo, tick, 256, 0, 0).landingPoint();
  };
  expect(landingPoint(2.5, -640, 0)).toEqual([101, 0, 0]);
  expect(landingPoint(3, -256, 1)).toEqual([103, 0, 0]);
  expect(landingPoint(2.25, -64, 1.75)).toEqual([102, 0, 0]);
});

test('a strafe begins when the turn takes a new side, the short way round', () => {
  const strafes = (yaws) => jump(games.csgo, 0, (tick) => ({ yaw: yaws[tick] ?? yaws.at(-1) })).strafes;
  expect(strafes([5, 5, 5])).toBe(0);
  expect(strafes([170, 179, -175, -175, -170, -171, -171, -160])).toBe(3);
});

test.each(Object.keys(games))('%s: a run of states alone has the jump that its commands measure', (name) => {
  const run = play(games[name], (_, __, tick) => ({ forward: 1, jump: tick === 60 }), 200);
  const { distance } = measureJump(createPlayer(run.game, run.start), run.world, run.commands);
  const { jumps } = analyzeRun(makeRun({ ...run, frames: run.frames.map(({ state }) => ({ state })) }));
  expect(jumps).toMatchObject([{ firstFrame: 60, distance }]);
});
