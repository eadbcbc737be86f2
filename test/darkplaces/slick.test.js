import { describe, expect, test } from 'vitest';
import { createLevel, games, meshWorld } from '../../src/index.ts';
import { box, boxMesh, floorWith, hold, standingAt } from '../level/support.js';

describe.each(['xonotic', 'xonotic-xdf'])('%s', (name) => {
  const game = games[name];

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
