import { describe, expect, test } from 'vitest';
import { readRun, writeRun } from '../../src/formats/index.ts';
import {
  brushWorld,
  createLevel,
  createPlayer,
  makeRun,
  meshWorld,
  Rollback,
  restorePlayer,
  savePlayer,
  simulateRun,
  stateOf,
  step,
  verifyRun,
  vq3,
} from '../../src/index.ts';
import { Play } from '../../src/play/index.ts';
import { countCollections } from '../support/allocation.js';
import { randomCommands } from '../support/random-play.js';
import { busyData, roomBoxes } from './busy-level.js';
import { box, boxMesh, everyGame, floorWith } from './support.js';

const level = createLevel(brushWorld({ brushes: roomBoxes.map(([min, max]) => box(min, max)) }), busyData);

describe.each(everyGame)('%s', (_, game) => {
  const commands = randomCommands(11, 2000, game.tickMsec);

  test('a player restored from bytes at any tick has the same next state and events', () => {
    const [player, twin] = [createPlayer(game), createPlayer(game)];
    const seen = (one) => JSON.stringify([stateOf(one), { ...level.eventsOf(one), yaw: 0, pitch: 0 }]);
    for (const command of commands.slice(0, 1000)) {
      restorePlayer(twin, savePlayer(player));
      step(player, command, level);
      step(twin, command, level);
      expect(seen(twin)).toBe(seen(player));
      // It leaves stale caches behind.
      step(twin, { forward: -1 }, level);
    }
  });

  test('wrong guesses that are amended end where the true commands do', () => {
    const [truth, guesser] = [createPlayer(game), createPlayer(game)];
    const rollback = new Rollback(guesser);
    for (const [tick, command] of commands.entries()) {
      step(truth, command, level);
      rollback.step(tick % 20 === 0 ? { jump: true, right: 1 } : command, level);
      if (tick % 20 === 19) rollback.amend(tick - 19, commands[tick - 19], level);
    }
    expect(savePlayer(guesser)).toEqual(savePlayer(truth));
  });

  test('a run that begins in mid-play is saved with its level, and verifies only with it', async () => {
    const player = createPlayer(game);
    const play = (cmd) => {
      step(player, cmd, level);
      return { cmd, state: stateOf(player) };
    };
    const start = commands.slice(0, 333).map(play).at(-1).state;
    const text = writeRun(makeRun({ game, world: level, start, frames: commands.slice(333).map(play) }));
    const run = await readRun(new TextEncoder().encode(text));
    expect(verifyRun(run)).toMatchObject({ ok: true, checked: 1667 });
    expect(verifyRun({ ...run, world: run.world.world }).ok).toBe(false);
  });
});

test('a run on a platform of triangles is saved with them', async () => {
  const raft = {
    world: meshWorld(boxMesh([-50, -50, -9], [50, 50, -1])),
    path: [{ offset: new Float32Array(3) }, { offset: [0, 0, 500] }],
  };
  const world = createLevel(floorWith(), { platforms: [raft] });
  const run = simulateRun(makeRun({ game: vq3, world, start: {}, frames: new Array(100).fill({ cmd: {} }) }));
  expect(run.frames.at(-1).state.origin[2]).toBeGreaterThan(100);
  expect(verifyRun(await readRun(new TextEncoder().encode(writeRun(run)))).ok).toBe(true);
});

test('Play turns the view at a teleporter, and draws nothing between its ends', () => {
  const teleport = { origin: [50, 0, 25], yaw: 90, speed: 0 };
  const world = createLevel(floorWith(), {
    triggers: [
      {
        box: [
          [-9, -9, 0],
          [9, 9, 9],
        ],
        teleport,
      },
    ],
  });
  const play = new Play({ player: createPlayer(vq3), world });
  play.advance(0);
  const view = play.advance(9);
  expect([view.yaw, view.position[0]]).toEqual([90, 50]);
});

test.each(['vq3', 'xonotic', 'kztimer'])('ticks on a level and queries allocate nothing in %s', (name) => {
  const setUp = `
    import { boxPlanes, brushWorld, createLevel, createPlayer, games, Query, step } from 'wishdir';
    import { busyData, roomBoxes } from './test/level/busy-level.js';
    import { randomCommands } from './test/support/random-play.js';
    const game = games['${name}'];
    const level = createLevel(brushWorld({ brushes: roomBoxes.map((box) => ({ planes: boxPlanes(...box) })) }), busyData);
    const commands = randomCommands(1, 8000, game.tickMsec);
    const [player, query, far] = [createPlayer(game), new Query(game, level), new Float32Array([900, 300, 50])];
    function work() {
      for (let n = 0; n < commands.length; n++) {
        step(player, commands[n], level);
        query.ticks = player.ticks;
        if (n % 4 === 0) query.ray(player.origin, far);
      }
    }`;
  // Rare stages, such as a pad's, take this long to be compiled.
  expect(countCollections(setUp, { warmUps: 60, rounds: 15 })).toBe(0);
});
