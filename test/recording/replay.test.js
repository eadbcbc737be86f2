import { describe, expect, test } from 'vitest';
import { readRecording } from '../../src/formats/recording/read.ts';
import { builtInWorld, createPlayer, games, stateOf, step } from '../../src/index.ts';
import { replayV1, replayV2 } from '../support/replay-writer.js';
import { freeAirTicks } from './one-tick.js';

const read = (bytes, options) => readRecording(bytes, 'a.replay', options);
const markedAt = ({ frames }, mark) => [...frames.keys()].filter((index) => frames[index].marks?.includes(mark));

/** A run-up far from the centre of the map, then a strafed jump with a duck in the air. */
function longJump() {
  const world = builtInWorld('flat');
  const player = createPlayer(games.simplekz, { origin: [5000, -3000, 0.03125], onGround: true });
  return Array.from({ length: 130 }, (_, tick) => {
    const flying = tick >= 40;
    const cmd = {
      forward: flying ? 0 : 1,
      right: flying ? 1 : 0,
      jump: tick === 40,
      crouch: tick > 70 && tick < 100,
      yaw: flying ? 40 - tick : 0,
    };
    step(player, cmd, world);
    return { cmd, ...stateOf(player) };
  });
}

describe('version 1', () => {
  const ticks = longJump();
  const buttons = ({ forward, right, jump, crouch }) => (jump << 1) | (crouch << 2) | (forward << 3) | (right << 10);
  const records = (lag) =>
    ticks.map(({ cmd, origin, onGround, crouched }, n) => ({
      origin,
      yaw: cmd.yaw,
      buttons: buttons(ticks[n + lag]?.cmd ?? cmd),
      flags: onGround | (crouched << 1),
    }));

  test.each([
    ['0.05', 1],
    ['0.17.1', 1],
    ['2.0', 0],
    ['2.0.0', 0],
  ])('from GOKZ %s gives each command beside the state that it led to', (plugin, lag) => {
    const run = read(replayV1(records(lag), { plugin }));
    expect(run.commands).toMatchObject(ticks.slice(1).map(({ cmd }) => cmd));
    expect(markedAt(run, 'jump')).toEqual([40]);
    expect(run.recording).toMatchObject({ map: 'kz_pit', player: 'Ranger', runTimeMs: 1500, commandMsec: 7.8125 });
  });

  test('velocities in the air are within the stated error, ducks included', () => {
    const { frames, recording } = read(replayV1(records(1)));
    expect(recording.velocityError).toBeLessThan(0.05);
    for (let n = 40; n < ticks.length; n++) {
      const [x, y, z] = frames[n].state.velocity.map((value, axis) => value - ticks[n].velocity[axis]);
      expect(Math.hypot(x, y)).toBeLessThanOrEqual(recording.velocityError);
      expect(z).toBeCloseTo(0, 2);
    }
  });

  test('a teleport is marked, and is not taken for speed', () => {
    const run = read(replayV1([0, 2, 4, 60, 60, 60].map((x) => ({ origin: [x, 0, 0], flags: 1 }))));
    expect(markedAt(run, 'teleport')).toEqual([3]);
    expect(run.frames.map(({ state }) => state.velocity[0])).toEqual([256, 256, 256, 0, 0, 0]);
  });
});

describe('version 2', () => {
  test('each tick in the air replays exactly from the record before', () => {
    const records = longJump().map(({ cmd, origin, velocity, onGround, crouched }) => ({
      move: [450 * cmd.forward, 450 * cmd.right, 0],
      angles: [0, cmd.yaw, 0],
      flags: 2 | (cmd.jump << 6) | (cmd.crouch << 7) | (onGround << 18) | (crouched << 19),
      origin,
      velocity,
    }));
    expect([...freeAirTicks(read(replayV2(records)))]).toEqual(Array(89).fill({ origin: 0, velocity: 0 }));
  });

  const walk = Array.from({ length: 300 }, (_, n) => ({
    origin: [n, 0, 0],
    velocity: [128, n % 3, 0],
    move: [n % 2, 0, 0],
  }));

  test('runs of 3.0.0 to 3.0.3 are read against record 254, and records past the count are ignored', () => {
    const sound = read(replayV2(walk.slice(0, 290))).frames;
    const faulty = (plugin) => read(replayV2(walk, { plugin, count: 290 }, (n) => (n < 256 ? n - 1 : 254))).frames;
    expect(faulty('3.0.0')).toEqual(sound);
    expect(faulty('3.0.3')).toEqual(sound);
    expect(faulty('3.0.4')).not.toEqual(sound);
  });

  test('the timer starts after two seconds, at any tick rate', () => {
    const { recording } = read(replayV2(walk, { mode: 0, tickRate: 64 }));
    expect(recording).toMatchObject({ timed: { first: 128, last: 224 }, commandMsec: 15.625, velocityError: 0 });
  });

  test.each([
    [['ladder'], { flags: 9 }],
    [['flying'], { flags: 8 }],
    [['water'], { flags: 2 | (1 << 21) }],
    [['turnBind'], { flags: 2 | (1 << 10) }],
    [['teleport'], { flags: 2 | (1 << 22) }],
    [['teleport'], { origin: [0, 0, 100] }],
    [['jump', 'perfect'], { flags: 2 | (1 << 6) | (3 << 23), velocity: [0, 0, 292] }],
    [undefined, { flags: 2 | (3 << 23), velocity: [0, 0, -6] }],
  ])('a frame is marked %j after %j', (marks, record) => {
    expect(read(replayV2([{ flags: 2 | (1 << 18) }, record])).frames[1].marks).toEqual(marks);
  });

  test.each([1, 2])('a replay of type %d has no time, and says if its writer was faulty', (type) => {
    const recording = (plugin) => read(replayV2(walk, { type, plugin })).recording;
    expect(recording('3.6.4')).toMatchObject({ runTimeMs: undefined, caveats: [expect.stringContaining('stale')] });
    expect(recording('3.7.0').caveats).toEqual([]);
  });
});

test('the mode names the game, and one that we lack is said to be so', () => {
  const runs = [0, 1, 2, 3].map((mode) => read(replayV2([{}], { mode })));
  expect(runs.map(({ game }) => game.name)).toEqual(['csgo', 'simplekz', 'kztimer', 'csgo']);
  expect(runs.map(({ recording }) => recording.noRules)).toEqual([
    undefined,
    undefined,
    undefined,
    expect.stringContaining('mode 3'),
  ]);
});

test.each(Object.keys(games))('the game can be forced to %s', (name) => {
  const { game, start } = read(replayV2([{ origin: [5, 0, 0] }]), { game: name });
  expect([game.name, createPlayer(game, start).origin[0]]).toEqual([name, 5]);
});

test('a replay is known by its first bytes under any name', () => {
  expect(readRecording(replayV2([{}]), 'download.dm_68').recording.kind).toBe('GOKZ run replay');
});
