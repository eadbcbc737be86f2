import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createLevel, createPlayer, games, meshWorld, stateOf, step } from '../../src/index.ts';
import { roomBoxes } from '../level/busy-level.js';
import { box, boxMesh, floorWith, hold, standingAt } from '../level/support.js';
import { randomCommands } from '../support/random-play.js';

const room = meshWorld({ parts: roomBoxes.map(([min, max]) => boxMesh(min, max)) });

describe.each(['xonotic', 'xonotic-xdf'])('%s', (name) => {
  const game = games[name];

  test('moves among triangles exactly as a player who makes every sweep', () => {
    let spared = 0;
    const agrees = (seed) => {
      const [fast, plain] = [0, 1].map(() => createPlayer(game, { origin: room.spawns[0].origin }));
      for (const trace of [plain.trace, plain.slide.raised]) trace.clearing.cutAround = () => {};
      for (const command of randomCommands(seed, 1500, game.tickMsec)) {
        step(fast, command, room);
        step(plain, command, room);
        spared += fast.onGround && fast.trace.clearing.allows(fast.trace, fast.origin, fast.origin);
      }
      expect(stateOf(fast)).toEqual(stateOf(plain));
    };
    fc.assert(fc.property(fc.integer(), agrees), { seed: 1, numRuns: 10 });
    expect(spared).toBeGreaterThan(1000);
  });

  test.each([
    ['brushes', floorWith()],
    ['triangles', meshWorld(boxMesh([-900, -900, -16], [900, 900, 0]))],
  ])('feels a slick platform in a world of %s that has nothing slick', (_, world) => {
    const brushes = [{ ...box([-64, -64, 84], [64, 64, 100]), slick: true }];
    const path = [0, 50].map((z) => ({ offset: [0, 0, z], speed: 10 }));
    const player = standingAt(game, [0, 0, 101]);
    hold(player, {}, createLevel(world, { platforms: [{ brushes, path }] }), 0.5);
    expect(player.hidden.onSlick).toBe(true);
  });
});
