import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInWorld, configure, copyPlayer, createPlayer, games, step } from '../../src/index.ts';
import { speedLimit } from '../../src/solver/limit.ts';
import { seededRandom } from '../support/random-play.js';

const worlds = { air: builtInWorld('empty'), ground: builtInWorld('flat') };
const speedOf = ({ velocity: [x, y] }) => Math.sqrt(x * x + y * y);
const HORIZONTAL = /speed|accel|friction|aircontrol|warsow|pmove_msec|snapVel|g_cts/;

/** The most speed and the longest move of one tick, over a sweep of yaws under assorted keys. */
function bestTick(game, medium, velocity, { msec, seed, analogue }) {
  const random = seededRandom(seed);
  const start = createPlayer(game, { velocity: [...velocity, 0], onGround: medium === 'ground' });
  const player = createPlayer(game);
  const most = { speed: 0, moved: 0, before: speedOf(start) };
  for (let trial = 0; trial < 1500; trial++) {
    const strength = trial % 2 ? 1 : random();
    const key = () => (analogue && trial % 5 === 0 ? 2 * random() - 1 : (Math.floor(random() * 3) - 1) * strength);
    const [jump, crouch, walk] = [medium === 'air' && random() < 0.1, random() < 0.1, random() < 0.1];
    const command = { msec, forward: key(), right: key(), jump, crouch, walk, pitch: 160 * random() - 80 };
    copyPlayer(player, start);
    step(player, { ...command, yaw: 360 * random() }, worlds[medium]);
    most.speed = Math.max(most.speed, speedOf(player));
    most.moved = Math.max(most.moved, Math.hypot(player.origin[0], player.origin[1]));
  }
  return most;
}

/** The game with a few of its variables scaled, switched or set from nothing. */
const tunings = (game) =>
  fc
    .array(
      fc.tuple(
        fc.constantFrom(...Object.keys(game.variables).filter((name) => HORIZONTAL.test(name))),
        fc.constantFrom(0, 0.1, 0.5, 1.3, 4, -1),
      ),
      { maxLength: 6 },
    )
    .map((changes) =>
      Object.fromEntries(
        changes.map(([name, factor]) => {
          const { default: usual, min, max, whole } = game.variables[name];
          const value = Math.max(min, Math.min(max, (usual || 1) * factor));
          return [name, whole ? Math.round(value) : value];
        }),
      ),
    );

describe.each(Object.keys(games))('the limit on a tick of %s', (name) => {
  test('is never passed, under any settings', () => {
    const component = fc.oneof(
      fc.integer({ min: -40, max: 40 }),
      fc.integer({ min: -90000, max: 90000 }).map((n) => n / 100),
    );
    const lengths = /kz/.test(name) ? [undefined] : [undefined, undefined, 3, 20, 70];
    const cases = fc.record({
      settings: tunings(games[name]),
      medium: fc.constantFrom('air', 'ground'),
      velocity: fc.tuple(component, component),
      msec: fc.constantFrom(...lengths),
      seed: fc.nat(),
    });
    const holds = ({ settings, medium, velocity, msec, seed }) => {
      const game = configure(games[name], settings);
      const limit = speedLimit(game, msec);
      fc.pre(limit !== undefined);
      const analogue = medium === 'ground' || limit.limits.airKeys === 'any';
      const { speed, moved, before } = bestTick(game, medium, velocity, { msec, seed, analogue });
      expect(speed).toBeLessThanOrEqual(limit.after(medium, before));
      expect(moved).toBeLessThanOrEqual(limit.stride(medium, before));
      expect(speed).toBeLessThanOrEqual(limit.after(medium, before + (seed % 1000) / 100));
    };
    fc.assert(fc.property(cases, holds), { numRuns: 50 });
  });

  test('is close to what the best angle gains in the air', () => {
    const game = games[name];
    const { speed } = bestTick(game, 'air', [480, 140], { seed: 1 });
    expect(speedLimit(game).after('air', 500) - speed).toBeLessThan(game.snap === 'none' ? 0.3 : 1.5);
  });
});
