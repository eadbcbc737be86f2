import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readBsp } from '../../src/formats/index.ts';
import {
  builtInWorld,
  createLevel,
  createPlayer,
  freeStart,
  games,
  hull,
  meshWorld,
  Query,
  startAt,
  vq3,
  xonotic,
} from '../../src/index.ts';
import { describeWithReference, reference } from '../support/needs.js';
import { seededRandom } from '../support/random-play.js';
import { newTrace } from '../support/trace.js';
import { roomBoxes } from './busy-level.js';
import { box, boxMesh, everyGame, floorWith } from './support.js';

function expectSameAsPlainSweeps(game, world, withRays = true) {
  const random = seededRandom(5);
  const { bounds } = world.collider;
  const point = () =>
    Float32Array.from(
      [0, 1, 2],
      (a) => Math.max(-2000, bounds[a]) + random() * Math.min(4000, bounds[3 + a] - bounds[a]),
    );
  const query = new Query(game, world);
  const trace = newTrace(game, world);
  const answer = ({ fraction, position, normal, startSolid }) => [fraction, ...position, ...normal, startSolid].join();
  let hits = 0;
  for (let sweep = 0; sweep < 400; sweep++) {
    trace.hull = sweep % 2 || !withRays ? game.standingHull : hull([0, 0, 0], [0, 0, 0]);
    trace.between(point(), point());
    expect(answer(query.box(trace.from, trace.to, trace.hull))).toBe(answer(trace));
    if (trace.fraction < 1) hits++;
  }
  expect(hits).toBeGreaterThan(10);
}

const families = ['vq3', 'xonotic', 'source'];
const room = meshWorld({ parts: roomBoxes.map(([min, max]) => boxMesh(min, max)) });

test.each(families)("long queries give the bits of %s's own sweep", (name) => {
  expectSameAsPlainSweeps(games[name], builtInWorld('course'));
  expectSameAsPlainSweeps(games[name], room);
});

test('so do those over hills of 24,000 triangles, where the start of the path is tried first', () => {
  const [positions, indices] = [[], []];
  for (let at = 0; at < 111 * 111; at++) {
    const [x, y] = [at % 111, Math.floor(at / 111)];
    positions.push(16 * x, 16 * y, 200 * Math.sin(x / 9) * Math.cos(y / 7));
    if (x < 110 && y < 110) indices.push(at, at + 1, at + 112, at, at + 112, at + 111);
  }
  expectSameAsPlainSweeps(vq3, meshWorld({ positions, indices }));
});

describeWithReference('on a map', () => {
  const world = readBsp(readFileSync(reference('maps', 'slimefac.bsp')));
  // Source's plain sweep lets a long ray hit a thin facet far outside its bounds, which a query does not.
  test.each(families)("long queries give the bits of %s's own sweep", (name) =>
    expectSameAsPlainSweeps(games[name], world, name !== 'source'),
  );
});

test('a ray meets a platform where it is at that tick', () => {
  const lift = {
    box: [
      [-9, -9, -9],
      [9, 9, 0],
    ],
    path: [{ offset: [0, 0, -100] }, { offset: [0, 0, 900] }],
  };
  const query = new Query(vq3, createLevel(floorWith(), { platforms: [lift] }));
  const down = () => [query.ray([0, 0, 500], [0, 0, -500]).position[2], query.platform];
  expect(down()).toEqual([0.125, null]);
  query.ticks = 250;
  expect(down()).toEqual([100.125, lift]);
});

test('a query refuses a point that is not finite', () => {
  expect(() => new Query(vq3, room).ray([0, 0, 0], [0, Number.NaN, 0])).toThrow('a point must be three finite numbers');
});

describe.each(everyGame)('%s', (_, game) => {
  test('starts at a spawn that has room just as startAt does', () => {
    const world = floorWith();
    expect(freeStart(game, world)).toEqual(startAt(game, world.spawns[0]));
  });

  test('a spawn in the floor or a wall is moved out on the near side', () => {
    for (const world of [floorWith(box([400, -500, 0], [401, 500, 500])), room]) {
      const { origin } = freeStart(game, world, { origin: [395, 0, 10], yaw: 0 });
      expect(new Query(game, world).fits(origin)).toBe(true);
      expect(origin[0]).toBeLessThan(400);
      expect(Math.hypot(origin[0] - 395, origin[1], origin[2] + game.standingHull.mins[2])).toBeLessThan(25);
    }
  });
});

test('a tall player starts crouched under a low roof, and is refused where even that fails', () => {
  const under = (height) => floorWith(box([-900, -900, height], [900, 900, 900]));
  expect(createPlayer(xonotic, freeStart(xonotic, under(60))).crouched).toBe(true);
  expect(() => freeStart(xonotic, under(45))).toThrow('a xonotic player has no room near 0, 0, 24');
});
