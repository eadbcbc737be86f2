import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCfg } from '../../src/formats/cfg/index.ts';
import {
  brushWorld,
  builtInBrushes,
  configure,
  copyPlayer,
  createPlayer,
  hull,
  startAt,
  stateOf,
  step,
  xonotic,
  xonoticXdf,
} from '../../src/index.ts';
import { loadWorld } from '../../src/node/index.ts';
import { countCollections } from '../support/allocation.js';
import { describeWithReference, reference } from '../support/needs.js';
import { randomCommands } from '../support/random-play.js';
import { newTrace } from '../support/trace.js';
import { block } from './play.js';

/** The course with a bank, entered at each kind of obstacle. */
const yardData = {
  brushes: [...builtInBrushes('course'), block([1400, 1400, 0], [1600, 1600, 164])],
  spawns: [
    [200, 0, 24],
    [200, -400, 24],
    [200, -900, 24],
    [-1000, -500, 40],
    [-350, 0, 24],
    [-300, 768, 24],
    [1160, 0, 24],
    [1380, 1500, 145],
  ].map((origin) => ({ origin, yaw: 0 })),
};
const yard = brushWorld(yardData);
const spawn = (game, world, seed) => createPlayer(game, startAt(game, world.spawns[seed % world.spawns.length]));

/** Between two ticks a player may round a corner, but a box this small meets a solid only by tunnelling. */
const CORE = hull([-1, -1, 9], [1, 1, 11]);

function firstFault(game, world, seed, ticks, msec = [8, 15.625, 33][seed % 3]) {
  const player = spawn(game, world, seed);
  const trace = newTrace(game, world);
  const last = player.origin.slice();
  for (const command of randomCommands(seed, ticks, msec)) {
    step(player, command, world);
    const place = `seed ${seed}, tick ${player.ticks}, at ${player.origin}`;
    if (![...player.origin, ...player.velocity].every(Number.isFinite)) return `not finite: ${place}`;
    // Out of the world, float32 no longer holds a gap.
    if (player.origin.some((part) => Math.abs(part) > 30_000)) break;
    trace.hull = player.hull;
    if (!trace.fitsAt(player.origin)) return `in a solid: ${place}`;
    trace.hull = CORE;
    trace.between(last, player.origin);
    const isShort = last.every((part, axis) => Math.abs(part - player.origin[axis]) < 32);
    if (trace.fraction < 1 && isShort) return `through a wall: ${place}`;
    last.set(player.origin);
  }
}

test.each([xonotic, xonoticXdf])('random $name play on the course stays sound', (game) => {
  for (let seed = 0; seed < 16; seed++) expect(firstFault(game, yard, seed, 2000)).toBeUndefined();
});

test('so does play under any settings that are allowed', () => {
  const anyValue = ({ min, max, whole, default: usual }) =>
    fc.oneof(
      { weight: 4, arbitrary: fc.constant(usual) },
      fc.constantFrom(min, max, 0),
      whole ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true }),
    );
  const settings = fc.record(
    Object.fromEntries(Object.entries(xonotic.variables).map(([name, v]) => [name, anyValue(v)])),
  );
  const property = fc.property(settings, fc.nat(999), fc.constantFrom(0.1, 8, 50, 1000), (changes, seed, msec) => {
    expect(firstFault(configure(xonotic, changes), yard, seed, 150, msec)).toBeUndefined();
  });
  fc.assert(property, { numRuns: 300, endOnFailure: true });
});

/** A player made anew from saved state has nothing cached, so this also checks all that is kept for speed. */
function expectCopiesToAgree(world) {
  const game = configure(xonoticXdf, { sv_friction_on_land: 0.25 });
  const copy = createPlayer(game);
  for (let seed = 0; seed < 8; seed++) {
    const player = spawn(game, world, seed);
    for (const command of randomCommands(seed, 400, 15.625)) {
      const restored = createPlayer(game, JSON.parse(JSON.stringify(stateOf(player))));
      copyPlayer(copy, player);
      const states = [player, copy, restored].map((one) => {
        step(one, command, world);
        return JSON.stringify(stateOf(one));
      });
      expect(new Set(states).size).toBe(1);
    }
  }
}

test('a copied or saved player carries on exactly', () => expectCopiesToAgree(yard));

test('step allocates nothing', () => {
  const setUp = `
    import { brushWorld, configure, copyPlayer, createPlayer, startAt, step, xonotic, xonoticXdf } from './dist/index.js';
    import { randomCommands } from './test/support/random-play.js';
    const world = brushWorld(${JSON.stringify(yardData)});
    const odd = { sv_warsowbunny_turnaccel: 9, sv_aircontrol_power: 2.5, sv_airaccel_sideways_friction: -1 };
    const plays = [xonotic, xonoticXdf, configure(xonotic, odd)].flatMap((game) =>
      world.spawns.map((spawn, seed) => ({
        player: createPlayer(game),
        start: createPlayer(game, startAt(game, spawn)),
        commands: randomCommands(seed, 2000, 15.625),
      })),
    );
    function work() {
      for (let at = 0; at < plays.length; at++) {
        const { player, start, commands } = plays[at];
        copyPlayer(player, start);
        for (let tick = 0; tick < commands.length; tick++) step(player, commands[tick], world);
      }
    }`;
  expect(countCollections(setUp)).toBe(0);
});

describeWithReference('random play on real maps', () => {
  const presets = readdirSync(reference('xonotic-cfg')).filter((name) => name.endsWith('.cfg'));

  test.each(['aggressor', 'dm6ish', 'slimefac'])(
    'stays sound on %s under every preset, and copies agree',
    async (map) => {
      const world = await loadWorld(reference('maps', `${map}.bsp`));
      for (const [seed, name] of presets.entries()) {
        const { game } = await readCfg(xonotic, { name, text: readFileSync(reference('xonotic-cfg', name), 'utf8') });
        expect(firstFault(game, world, seed, 2000), name).toBeUndefined();
      }
      expectCopiesToAgree(world);
    },
  );
});
