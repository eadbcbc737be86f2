import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInWorld, cpm, createPlayer, games, step, vq3 } from '../../src/index.ts';
import { Rollback, savePlayer } from '../../src/netcode/index.ts';
import { randomCommands } from '../support/random-play.js';

const course = builtInWorld('course');

function after(commands, player) {
  for (const command of commands) step(player, command, course);
  return player;
}

function kept(game, commands, options) {
  const rollback = new Rollback(createPlayer(game), options);
  for (const command of commands) rollback.step(command, course);
  return rollback;
}

describe.each(Object.keys(games))('%s', (name) => {
  const game = games[name];
  const CAPACITY = 32;
  const check = (body) => {
    const property = fc.property(fc.nat(), fc.integer({ min: 1, max: CAPACITY }), (seed, back) => {
      const commands = randomCommands(seed, 150, game.tickMsec);
      body(kept(game, commands, { capacity: CAPACITY }), commands, commands.length - back);
    });
    fc.assert(property, { numRuns: 20, examples: [[1, CAPACITY]] });
  };

  test('a server that ran the same commands agrees with the prediction', () => {
    check((rollback, commands, tick) => {
      expect(rollback.reconcile(after(commands.slice(0, tick), createPlayer(game)), course)).toBe('agreed');
      expect(savePlayer(rollback.player)).toEqual(savePlayer(after(commands, createPlayer(game))));
    });
  });

  test("a knock that only the server saw is replayed to the server's own future", () => {
    check((rollback, commands, tick) => {
      const server = after(commands.slice(0, tick), createPlayer(game));
      server.origin[2] += 300;
      expect(rollback.reconcile(server, course)).toBe('corrected');
      expect(savePlayer(rollback.player)).toEqual(savePlayer(after(commands.slice(tick), server)));
    });
  });

  test('an amended command gives what it would have given in time', () => {
    check((rollback, commands, tick) => {
      const amended = commands.with(tick, { forward: -1, jump: true, yaw: 12 });
      rollback.amend(tick, amended[tick], course);
      expect(savePlayer(rollback.player)).toEqual(savePlayer(after(amended, createPlayer(game))));
      rollback.rewind(tick + 1);
      expect(savePlayer(rollback.player)).toEqual(savePlayer(after(amended.slice(0, tick + 1), createPlayer(game))));
    });
  });
});

const commands = randomCommands(3, 40, 8);
const serverAt = (tick) => after(commands.slice(0, tick), createPlayer(cpm));

test('a state that is too old, or older than one already taken, is passed over', () => {
  const rollback = kept(cpm, commands, { capacity: 10 });
  const results = [29, 35, 34, 35].map((tick) => rollback.reconcile(serverAt(tick), course));
  expect(results).toEqual(['stale', 'agreed', 'stale', 'agreed']);
});

test('a server that is ahead is followed', () => {
  const rollback = kept(cpm, commands.slice(0, 10));
  expect(rollback.reconcile(serverAt(40), course)).toBe('corrected');
  expect([rollback.oldest, savePlayer(rollback.player)]).toEqual([40, savePlayer(serverAt(40))]);
});

test('ticks run behind its back start the history anew', () => {
  const rollback = kept(cpm, commands);
  step(rollback.player, {}, course);
  rollback.step({}, course);
  expect(rollback.oldest).toBe(41);
});

test("the caller's tick is used, and can tell a replay", () => {
  const seen = [];
  const tick = (player, command, world) => {
    seen.push([player.ticks, rollback.replaying]);
    step(player, command, world);
  };
  const rollback = new Rollback(createPlayer(cpm), { tick });
  for (const command of commands.slice(0, 2)) rollback.step(command, course);
  rollback.reconcile(serverAt(1), course);
  expect(seen).toEqual([
    [0, false],
    [1, false],
    [1, true],
  ]);
});

test('misuse is refused, and loses no history', () => {
  const rollback = kept(cpm, commands, { capacity: 10 });
  expect(() => rollback.rewind(29)).toThrow('tick 29 is not kept; ticks 30 to 40 are');
  expect(() => rollback.amend(40, {}, course)).toThrow('tick 40 has not been run yet');
  expect(() => rollback.step({ msec: 0 }, course)).toThrow(/"msec"/);
  expect(() => rollback.step({}, null)).toThrow(/needs a built world/);
  expect(() => rollback.reconcile(after(commands, createPlayer(vq3)), course)).toThrow(/cannot copy a vq3 player/);
  expect(() => new Rollback(createPlayer(cpm), { capacity: 1e9 })).toThrow(/capacity must be/);
  expect(savePlayer(rollback.at(30))).toEqual(savePlayer(serverAt(30)));
  expect(rollback.reconcile(serverAt(30), course)).toBe('agreed');
});

test('an amendment that the game refuses leaves the player in the present', () => {
  const rollback = kept(games.simplekz, randomCommands(3, 40));
  const present = savePlayer(rollback.player);
  expect(() => rollback.amend(20, { msec: 8 }, course)).toThrow(/only at 128 Hz/);
  expect([rollback.oldest, savePlayer(rollback.player)]).toEqual([0, present]);
});
