import { describe, expect, test } from 'vitest';
import { games } from 'wishdir';
import { runBot } from '../../lab/views/play/courses/bots.ts';
import { courses } from '../../lab/views/play/courses/index.ts';
import { traitsOf } from '../../lab/views/play/traits.ts';

/** How a script's attempt ends. */
function attempt(game, { world, script }) {
  for (const player of runBot(game, world, script)) {
    const { entered, finished } = world.eventsOf(player);
    if (entered.some(({ name }) => name === 'pit')) return `fell at ${[...player.origin].map(Math.round)}`;
    if (finished) return 'finished';
  }
  return 'ran out of time';
}

describe.each(Object.keys(courses))('%s', (name) => {
  test('is finished by its bot, without a fall, in every game', () => {
    const all = Object.values(games);
    const endings = all.map((game) => [game.name, attempt(game, courses[name].build(traitsOf(game)))]);
    expect(Object.fromEntries(endings)).toEqual(Object.fromEntries(all.map((game) => [game.name, 'finished'])));
  });
});
