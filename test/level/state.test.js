import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readRun, writeRun } from '../../src/formats/index.ts';
import {
  builtInWorld,
  copyPlayer,
  createLevel,
  createPlayer,
  freeStart,
  makeRun,
  restorePlayer,
  savePlayer,
  simulateRun,
  startAt,
  stateKey,
  stateOf,
  step,
  verifyRun,
  vq3,
} from '../../src/index.ts';
import { randomCommands } from '../support/random-play.js';
import { everyGame } from './support.js';

const flat = builtInWorld('flat');
const pad = (x, waitMs, velocity = [0, 0, 0]) => ({
  box: [
    [x - 40, -400, 0],
    [x + 40, 400, 500],
  ],
  launch: { velocity, waitMs },
});

function launchTicks(level, ticks) {
  const player = createPlayer(vq3);
  return Array.from({ length: ticks }, (_, tick) => {
    step(player, {}, level);
    return level.eventsOf(player).launched ? [tick] : [];
  }).flat();
}

test('overlapping pads each keep their own wait', () => {
  expect(launchTicks(createLevel(flat, { triggers: [pad(0, 5000), pad(10, 2000)] }), 700)).toEqual([0, 250, 500, 625]);
});

test('a search can tell a pad that waits from one that is ready', () => {
  const level = createLevel(flat, { triggers: [pad(0, 80), pad(500, 80)] });
  const keys = [0, 250, 500].map((x) => {
    const player = createPlayer(vq3, { origin: [x, 0, 30] });
    step(player, {}, level);
    return stateKey(player);
  });
  expect(keys[1]).toBe(0);
  expect(new Set(keys).size).toBe(3);
});

test.each(everyGame)("%s: entities' state survives a copy, a save and plain data", (_, game) => {
  const level = createLevel(flat, { triggers: [-60, 0, 60].map((x) => pad(x, 900 + x, [-x, 0, 250])) });
  let waited = 0;
  const carriesOn = (seed) => {
    const commands = randomCommands(seed, 400, game.tickMsec);
    const [player, copied, restored] = [0, 1, 2].map(() => createPlayer(game));
    for (const command of commands.slice(0, 60)) step(player, command, level);
    waited += stateKey(player) !== 0;
    copyPlayer(copied, player);
    restorePlayer(restored, savePlayer(player));
    const all = [player, copied, restored, createPlayer(game, JSON.parse(JSON.stringify(stateOf(player))))];
    for (const command of commands.slice(60)) for (const each of all) step(each, command, level);
    for (const each of all) expect(savePlayer(each)).toEqual(savePlayer(player));
  };
  fc.assert(fc.property(fc.integer(), carriesOn), { numRuns: 5 });
  expect(waited).toBeGreaterThan(0);
});

test('a level keeps its own copy of its data', async () => {
  const data = {
    triggers: [pad(0, 0, [0, 0, 300])],
    platforms: [
      {
        box: [
          [-9, -9, 600],
          [9, 9, 610],
        ],
      },
    ],
  };
  const world = createLevel(flat, data);
  data.triggers[0].launch.velocity[2] = 900;
  data.platforms[0].box[0][2] = 100;
  data.triggers.push(pad(0, 0));
  const run = simulateRun(makeRun({ game: vq3, world, start: {}, frames: Array(100).fill({ cmd: {} }) }));
  expect(run.frames[0].state.velocity[2]).toBe(300);
  expect(verifyRun(await readRun(writeRun(run))).ok).toBe(true);
});

test('thousands of overlapping triggers are each entered once, in order', () => {
  const triggers = Array.from({ length: 16_384 }, (_, n) => ({
    box: [
      [-50 - (n % 97), -50, 0],
      [50, 50 + (n % 89), 99],
    ],
  }));
  const level = createLevel(flat, { triggers });
  const player = createPlayer(vq3);
  step(player, { forward: 1 }, level);
  expect(level.eventsOf(player).entered.every((trigger, n) => trigger === triggers[n])).toBe(true);
  expect(level.eventsOf(player).entered).toHaveLength(16_384);
  step(player, { forward: 1 }, level);
  expect(level.eventsOf(player).entered).toEqual([]);
});

describe.each(everyGame)('a start in %s', (_, game) => {
  test('at rest on a floor can jump at once', () => {
    for (const start of [undefined, startAt(game, flat.spawns[0]), freeStart(game, flat)]) {
      const player = createPlayer(game, start);
      expect(player.onGround).toBe(true);
      step(player, { jump: true }, flat);
      expect(player.events.jumped).toBe(true);
    }
  });

  test('is off the ground over nothing, above a floor, or when moving', () => {
    const empty = builtInWorld('empty');
    const starts = [
      startAt(game, empty.spawns[0]),
      startAt(game, { origin: [0, 0, 25], yaw: 0 }, flat),
      { velocity: [0, 0, 99] },
    ];
    expect(starts.map((start) => createPlayer(game, start).onGround)).toEqual([false, false, false]);
  });
});

test('an unknown key in a start is named', () => {
  expect(() => createPlayer(vq3, { ticks: 5 })).toThrow('unknown key "ticks"');
});

test('a timer that the start sets is copied and stated before the first tick', () => {
  const player = createPlayer(vq3, { extra: { level: { running: true, timeMs: 500 } } });
  const copy = createPlayer(vq3);
  copyPlayer(copy, player);
  for (const other of [copy, createPlayer(vq3, stateOf(player))]) {
    expect(other.progress).toMatchObject({ running: true, timeMs: 500 });
  }
  copyPlayer(copy, createPlayer(vq3));
  expect(copy.progress.running).toBe(false);
});
