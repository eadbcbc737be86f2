import { expect, test } from 'vitest';
import { builtInWorld, copyPlayer, createPlayer, games, meshWorld, startAt, step } from '../../src/index.ts';
import { boxTriangles } from '../support/meshes.js';
import { randomCommands } from '../support/random-play.js';

const room = meshWorld({
  parts: [
    { positions: boxTriangles([-400, -400, 0], [400, 400, 300]) },
    { positions: boxTriangles([100, -400, 0], [400, 0, 16]), slick: true },
    { positions: boxTriangles([-390, 100, 1], [-100, 390, 200]), contents: 'water' },
  ],
});
const course = builtInWorld('course');
const places = [
  [room, 0, 0],
  [room, -150, 150],
  [course, 200, 0],
  [course, -850, -500],
  [course, 1050, 1050],
];

test.each(Object.keys(games))('what a %s player remembers of the world never changes a result', (name) => {
  const game = games[name];
  for (const [seed, [world, x, y]] of places.entries()) {
    const player = createPlayer(game, startAt(game, { origin: [x, y, 24], yaw: 0 }));
    const [seasoned, fresh] = [[], []];
    for (const command of randomCommands(seed, 600, game.tickMsec)) {
      const newcomer = createPlayer(game);
      copyPlayer(newcomer, player);
      step(player, command, world);
      step(newcomer, command, world);
      seasoned.push([...player.origin, ...player.velocity, player.onGround, player.waterLevel].join());
      fresh.push([...newcomer.origin, ...newcomer.velocity, newcomer.onGround, newcomer.waterLevel].join());
    }
    expect(seasoned).toEqual(fresh);
  }
});
