import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  builtInWorld,
  configure,
  copyPlayer,
  cpm,
  createPlayer,
  findGame,
  games,
  hull,
  stateOf,
  step,
  vq3,
  WishdirError,
} from '../../src/index.ts';
import { countCollections } from '../support/allocation.js';
import { randomCommands } from '../support/random-play.js';

const course = builtInWorld('course');
const seeds = fc.integer({ min: 0, max: 1e9 });
/** By the stairs, the ramps, the wedge, the low roof and the pool. */
const places = fc.constantFrom([200, 0], [200, -400], [-200, 768], [-350, 0], [1000, 1100]);
const startAt = ([x, y]) => ({ origin: [x, y, 40] });

describe.each(Object.values(games))('$name', (game) => {
  test('each default belongs to a described variable, and lies in its range', () => {
    for (const { about } of Object.values(game.variables)) expect(about).toBeTypeOf('string');
    expect(configure(game, game.settings).settings).toEqual(game.settings);
  });

  test('a copy, and a player made from a state, carry on exactly as the original does', () => {
    fc.assert(
      fc.property(seeds, places, (seed, place) => {
        const original = createPlayer(game, startAt(place));
        // The copy has a past of its own, of which nothing may show.
        const copy = createPlayer(game);
        for (const command of randomCommands(seed + 1, 50)) step(copy, command, course);
        for (const [tick, command] of randomCommands(seed, 300).entries()) {
          copyPlayer(copy, original);
          const remade = tick % 10 === 0 ? [createPlayer(game, stateOf(original))] : [];
          for (const player of [original, copy, ...remade]) step(player, command, course);
          const expected = JSON.stringify(stateOf(original));
          for (const player of [copy, ...remade]) expect(JSON.stringify(stateOf(player))).toBe(expected);
        }
      }),
      { numRuns: 15 },
    );
  });

  test('a player with no keys down comes to rest', () => {
    const speeds = fc.integer({ min: -900, max: 900 });
    fc.assert(
      fc.property(speeds, speeds, (x, y) => {
        const player = createPlayer(game, { origin: [0, 0, 60], velocity: [x, y, 0] });
        const flat = builtInWorld('flat');
        for (let tick = 0; tick < 500; tick++) step(player, {}, flat);
        expect([Math.hypot(...player.velocity), player.onGround]).toEqual([0, true]);
      }),
      { numRuns: 10 },
    );
  });

  test('any command either is refused and changes nothing, or leaves the player finite', () => {
    const anyNumber = fc.oneof(
      { weight: 6, arbitrary: fc.double({ min: -1, max: 1 }) },
      { weight: 1, arbitrary: fc.double() },
    );
    const msec = fc.oneof(fc.constant(undefined), fc.double({ min: -1, max: 1100 }), fc.constantFrom('8', null));
    const command = fc.record({
      msec,
      forward: anyNumber,
      right: anyNumber,
      pitch: anyNumber,
      yaw: anyNumber,
      jump: fc.boolean(),
      crouch: fc.boolean(),
    });
    fc.assert(
      fc.property(places, fc.array(command, { minLength: 30 }), (place, commands) => {
        const player = createPlayer(game, startAt(place));
        for (const cmd of commands) {
          const before = stateOf(player);
          try {
            step(player, cmd, course);
          } catch (error) {
            expect(error).toMatchObject({ name: 'WishdirError', code: 'bad-command' });
            expect(stateOf(player)).toEqual(before);
          }
          expect([...player.origin, ...player.velocity].every(Number.isFinite)).toBe(true);
        }
      }),
      { numRuns: 40 },
    );
  });
});

test('stepping and copying allocate nothing, with all games in one process', () => {
  const setUp = `
    import { builtInWorld, copyPlayer, createPlayer, games, step } from './dist/index.js';
    import { randomCommands } from './test/support/random-play.js';
    const world = builtInWorld('course');
    const plays = Object.values(games).flatMap((game) =>
      [[200, 0], [-200, 768], [1000, 1100]].map(([x, y]) => ({
        start: createPlayer(game, { origin: [x, y, 40] }),
        player: createPlayer(game),
        commands: randomCommands(x, 2000, game.tickMsec),
      })),
    );
    function work() {
      for (let at = 0; at < plays.length; at++) {
        const { start, player, commands } = plays[at];
        copyPlayer(player, start);
        for (let tick = 0; tick < commands.length; tick++) step(player, commands[tick], world);
      }
    }`;
  expect(countCollections(setUp, { warmUps: 60 })).toBe(0);
});

describe('bad input', () => {
  const player = () => createPlayer(vq3);
  test.each([
    ['bad-command', '"yaw" must be a finite number, not NaN', () => step(player(), { yaw: Number.NaN }, course)],
    ['bad-command', '"forward" must be a finite number, not "1"', () => step(player(), { forward: '1' }, course)],
    ['bad-command', '"msec" must be from 0.1 to 1000, not 1001', () => step(player(), { msec: 1001 }, course)],
    ['bad-usage', 'a hull needs two finite corners', () => hull([1, 1, 1], [0, 2, Number.NaN])],
    ['bad-world', 'step needs a built world', () => step(player(), {}, { brushes: [] })],
    ['bad-state', '"origin" must be three numbers', () => createPlayer(vq3, { origin: [0, 0] })],
    ['bad-state', '"velocity" must be three finite numbers', () => createPlayer(vq3, { velocity: [0, 0, 1e39] })],
    ['bad-state', 'unknown key "stamina"', () => createPlayer(vq3, { extra: { stamina: 1 } })],
    ['unknown-game', 'createPlayer needs a game', () => createPlayer(games.quake9)],
    ['unknown-game', 'did you mean "cpm"?', () => findGame('cmp')],
    ['unknown-game', 'unknown game "constructor"', () => findGame('constructor')],
    ['bad-setting', 'the settings must be an object, not undefined', () => configure(vq3)],
    ['bad-setting', 'did you mean "g_speed"?', () => configure(vq3, { g_sped: 1 })],
    [
      'bad-setting',
      'g_speed must be a whole number from 0 to 65535, not "fast"',
      () => configure(vq3, { g_speed: 'fast' }),
    ],
    ['bad-usage', 'cannot copy a cpm player into a vq3 player', () => copyPlayer(player(), createPlayer(cpm))],
  ])('%s: %s', (code, message, act) => {
    expect(act).toThrow(WishdirError);
    expect(act).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
  });

  test('a NaN that was written into a player goes no further', () => {
    const broken = player();
    broken.velocity[0] = Number.NaN;
    expect(() => step(broken, {}, course)).toThrow('not finite');
    expect([...broken.origin]).toEqual([0, 0, 24.125]);
  });
});

test('names are found in any letter case, and settings leave the original game alone', () => {
  expect(findGame(' Q3 ')).toBe(vq3);
  expect(configure(vq3, { G_SPEED: '400' }).runSpeed).toBe(400);
  expect(vq3.runSpeed).toBe(320);
});
