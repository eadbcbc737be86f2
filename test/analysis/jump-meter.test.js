import { expect, test } from 'vitest';
import { countStrafes, jumpDistance, landingPoint } from '../../src/analysis/jump-meter.ts';
import { builtInWorld, createPlayer, games, stateOf, step } from '../../src/index.ts';

/** A jump along +x without keys. */
function coast(game, speed, crouchFrom) {
  const world = builtInWorld('flat');
  const player = createPlayer(game, { velocity: [speed, 0, 0], onGround: true });
  const states = [stateOf(player)];
  do {
    step(player, { jump: states.length === 1, crouch: states.length > crouchFrom }, world);
    states.push(stateOf(player));
  } while (!player.onGround);
  return { takeoff: states[0], falling: states.at(-2), landed: states.at(-1) };
}

test('a KZ jump at 276.54 units/s, without strafes and landing ducked, measures 246.6', () => {
  expect(jumpDistance(games.simplekz, coast(games.simplekz, 276.54, 50))).toBeCloseTo(246.6, 1);
});

test.each(Object.keys(games))('%s: a jump from a standstill measures the width of the hull', (name) => {
  const game = games[name];
  expect(jumpDistance(game, coast(game, 0, 1000))).toBe(2 * game.standingHull.maxs[0]);
});

test('the landing point is the first contact, or for a hover the next one, or else straight below', () => {
  const ends = (height, vz, after) => ({
    takeoff: { origin: [0, 0, 0], velocity: [0, 0, 0] },
    falling: { origin: [100, 0, height], velocity: [256, 0, vz + 3.125] },
    landed: { origin: [102, 0, after], velocity: [256, 0, 0] },
  });
  expect(landingPoint(games.csgo, ends(2.5, -640, 0))).toEqual([101, 0, 0]);
  expect(landingPoint(games.csgo, ends(3, -256, 1))).toEqual([103, 0, 0]);
  expect(landingPoint(games.csgo, ends(2.25, -64, 1.75))).toEqual([102, 0, 0]);
});

test('a strafe begins when the turn takes a new side, the short way round', () => {
  expect(countStrafes([5, 5, 5])).toBe(0);
  expect(countStrafes([170, 179, -175, -175, -170, -171, -171, -160])).toBe(3);
});
