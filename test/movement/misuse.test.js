import { expect, test } from 'vitest';
import { configure, cpm, createPlayer, findGame, startAt } from '../../src/index.ts';

test.each([
  ['a point for a start', () => createPlayer(cpm, [0, 0, 50]), 'bad-state'],
  ['a position for an origin', () => createPlayer(cpm, { position: [0, 0, 50] }), 'bad-state'],
  ['no start', () => createPlayer(cpm, null), 'bad-state'],
  ['the spawn of a map that has none', () => startAt(cpm, undefined), 'bad-state'],
  ["a game's name for a game", () => configure('cpm', {}), 'unknown-game'],
  ['no name', () => findGame(undefined), 'unknown-game'],
])('%s is a typed error', (_, misuse, code) => {
  expect(misuse).toThrow(expect.objectContaining({ name: 'WishdirError', code }));
});
