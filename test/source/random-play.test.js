import { expect, test } from 'vitest';
import { hull } from '../../src/collision/hull.ts';
import {
  brushWorld,
  builtInBrushes,
  copyPlayer,
  createPlayer,
  csgo,
  kztimer,
  simplekz,
  source,
  startAt,
  stateOf,
  step,
} from '../../src/index.ts';
import { loadWorld } from '../../src/node/index.ts';
import { countCollections } from '../support/allocation.js';
import { describeWithReference, reference } from '../support/needs.js';
import { randomCommands } from '../support/random-play.js';
import { newTrace } from '../support/trace.js';
import { block } from './play.js';

const family = [source, csgo, simplekz, kztimer];

/** The course with a ladder and a bank, entered at each kind of obstacle. */
const yardData = {
  brushes: [
    ...builtInBrushes('course'),
    block([-64, -400, 0], [64, -300, 300], { contents: 'ladder' }),
    block([1400, 1400, 0], [1600, 1600, 170]),
  ],
  spawns: [
    [200, 0, 24],
    [0, -280, 24],
    [200, -400, 24],
    [200, -900, 24],
    [-900, -500, 40],
    [-350, 0, 24],
    [-300, 768, 24],
    [1370, 1500, 140],
  ].map((origin) => ({ origin, yaw: 0 })),
};
const yard = brushWorld(yardData);

/** A box around the player's middle in every stance. It can meet a solid between two ticks only by tunnelling. */
const CORE = hull([-1, -1, 26], [1, 1, 28]);

function firstFault(game, world, seed) {
  const player = createPlayer(game, startAt(game, world.spawns[seed % world.spawns.length]));
  const trace = newTrace(game, world);
  for (const [tick, command] of randomCommands(seed, 1500, game.tickMsec).entries()) {
    const [before, wasLow] = [player.origin.slice(), player.hull];
    step(player, command, world);
    if (![...player.origin, ...player.velocity].every(Number.isFinite)) return { seed, tick, fault: 'NaN' };
    trace.hull = player.hull;
    if (!trace.fitsAt(player.origin)) return { seed, tick, fault: 'in a solid' };
    // A duck in the air moves the origin within the hull.
    if (player.hull !== wasLow) continue;
    trace.hull = CORE;
    trace.between(before, player.origin);
    if (trace.fraction < 1) return { seed, tick, fault: 'through a wall' };
  }
}

/** A player made anew for each tick knows nothing of the world, so this also checks every skipped sweep. */
function expectStateToBeAll(game, world, seed) {
  const player = createPlayer(game, startAt(game, world.spawns[seed % world.spawns.length]));
  const twin = createPlayer(game);
  for (const command of randomCommands(seed, 500, game.tickMsec)) {
    const reborn = createPlayer(game, stateOf(player));
    copyPlayer(twin, player);
    const states = [player, reborn, twin].map((each) => {
      step(each, { ...command, walk: command.pitch > 40 }, world);
      return JSON.stringify(stateOf(each));
    });
    if (new Set(states).size > 1) expect(states.slice(1)).toEqual([states[0], states[0]]);
    copyPlayer(twin, createPlayer(game));
  }
}

const seeds = [1, 2, 3, 4, 5, 6, 7, 8];

function playsSoundly(getWorld) {
  test.each(family)('$name never has NaN, is never in a solid and never passes a wall', async (game) => {
    const world = await getWorld();
    expect(seeds.map((seed) => firstFault(game, world, seed)).filter(Boolean)).toEqual([]);
  });
}

playsSoundly(() => yard);

test.each(family)('a saved or copied $name player carries on exactly', (game) => {
  for (const seed of seeds) expectStateToBeAll(game, yard, seed);
});

for (const map of ['aggressor', 'dm6ish', 'slimefac']) {
  describeWithReference(`on ${map}`, () => {
    const loading = loadWorld(reference('maps', `${map}.bsp`));
    playsSoundly(() => loading);
    test('skipping sweeps changes nothing', async () => {
      for (const seed of seeds) expectStateToBeAll(source, await loading, seed);
    });
  });
}

describeWithReference('where a wall meets a slanted edge on slimefac', () => {
  test('a move that would stop inside the corner is taken back', async () => {
    const world = await loadWorld(reference('maps', 'slimefac.bsp'));
    const origin = [-146.2364044189453, 116.5878677368164, -86.52517700195312];
    const player = createPlayer(source, { origin, velocity: [150.12024, 50.040077, 117.02281], crouched: true });
    step(player, { crouch: true }, world);
    expect([...player.origin]).toEqual(origin);
  });
});

test('no game allocates in a tick, even with all four in one program', () => {
  const setUp = `
    import { brushWorld, copyPlayer, createPlayer, csgo, kztimer, simplekz, source, startAt, step } from './dist/index.js';
    import { randomCommands } from './test/support/random-play.js';
    const world = brushWorld(${JSON.stringify(yardData)});
    const runs = [source, csgo, simplekz, kztimer].flatMap((game) => world.spawns.map((spawn, seed) => ({
      start: createPlayer(game, startAt(game, spawn)),
      player: createPlayer(game),
      commands: randomCommands(seed, 1000, game.tickMsec),
    })));
    function work() {
      for (let run = 0; run < runs.length; run++) {
        const { start, player, commands } = runs[run];
        copyPlayer(player, start);
        for (let tick = 0; tick < commands.length; tick++) step(player, commands[tick], world);
      }
    }`;
  expect(countCollections(setUp, { warmUps: 100, rounds: 30 })).toBe(0);
}, 60_000);
