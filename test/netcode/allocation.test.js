import { expect, test } from 'vitest';
import { games } from '../../src/index.ts';
import { countCollections } from '../support/allocation.js';

const oneOfEachFamily = new Map(
  Object.values(games)
    .toReversed()
    .map(({ family, name }) => [family, name]),
);

test.each([...oneOfEachFamily.values()])('predicting and replaying allocates nothing in %s', (name) => {
  const setUp = `
    import { builtInWorld, copyPlayer, createPlayer, games, Rollback } from 'wishdir';
    import { randomCommands } from './test/support/random-play.js';
    const game = games['${name}'];
    const world = builtInWorld('course');
    const commands = randomCommands(1, 4000, game.tickMsec);
    const [start, authority, player] = [0, 1, 2].map(() => createPlayer(game));
    const rollback = new Rollback(player);
    function work() {
      copyPlayer(player, start);
      for (let n = 0; n < commands.length; n++) {
        rollback.step(commands[n], world);
        if (n % 16 === 3) copyPlayer(authority, player);
        if (n % 16 === 9) rollback.amend(n - 2, commands[n], world);
        if (n % 16 === 15) rollback.reconcile(authority, world);
      }
    }`;
  expect(countCollections(setUp)).toBe(0);
});
