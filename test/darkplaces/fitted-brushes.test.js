// Every expected number here is what DarkPlaces' own brush construction gives for the same planes.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBsp, readWorld } from '../../src/formats/index.ts';
import { engineFit, FittedBrushes } from '../../src/games/darkplaces/fitted-brushes.ts';
import { brushWorld, builtInWorld, configure, vq3, xonotic } from '../../src/index.ts';
import { mapTables, packMap } from '../support/bsp-writer.js';
import { describeWithReference, reference } from '../support/needs.js';
import { comparePlay } from '../support/plain-play.js';
import { randomCommands } from '../support/random-play.js';
import { newTrace } from '../support/trace.js';
import { block, play, worldOf } from './play.js';

/** Of all the brushes that the engine keeps. */
function distancesOf({ collider: { solids } }) {
  const fitted = FittedBrushes.of(solids, engineFit);
  const { bounds, firstPlane, planes, shapes } = fitted.solids;
  const distances = [];
  for (const solid of shapes.keys()) {
    if (!fitted.done[solid]) fitted.fit(solid);
    if (shapes[solid] !== 0 || bounds[6 * solid] === Infinity) continue;
    for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++)
      distances.push(planes[4 * plane + 3] + 0);
  }
  return distances;
}

const digestOf = (world) =>
  createHash('sha256')
    .update(Float32Array.from(distancesOf(world)))
    .digest('hex')
    .slice(0, 16);

test.each([
  ['shaves less than 1/16 off a corner moves out to it', 347.16, 347.1999816894531],
  ['shaves more off stays', 347.1, 347.1000061035156],
])('a bevel that %s', (_, stated, fitted) => {
  const brush = block([100, 200, 0], [228, 328, 64], { cuts: [[0.48, 0.6, 0.64, stated]] });
  expect(distancesOf(brushWorld({ brushes: [brush] }))).toEqual([-100, 228, -200, 328, 0, 64, fitted]);
});

test("the course's planes are the engine's", () => expect(digestOf(builtInWorld('course'))).toBe('6909ba4257ec180f'));

test('the caches follow a slope that has moved out', () => {
  const cuts = [0, -0.055].map((distance) => [-0.28, 0, 0.96, distance]);
  const world = worldOf(block([0, -960, 0], [960, 960, 280], { cuts }));
  const trace = newTrace(xonotic, world);
  trace.hull = xonotic.standingHull;
  trace.between([480, 0, 172], [481, 0, 172]);
  expect([168.64, 168.7].map((z) => trace.fitsAt([480, 0, z]))).toEqual([false, true]);
  for (let seed = 0; seed < 8; seed++) {
    const { difference } = comparePlay(xonotic, world, { origin: [480, 0, 200] }, randomCommands(seed, 400, 8));
    expect(difference).toBeUndefined();
  }
});

test("a map's brush of more than 85 triangles is not solid, in Xonotic alone", () => {
  const pillar = (sides) => {
    const angles = Array.from({ length: sides }, (_, side) => (2 * Math.PI * side) / sides);
    return { min: [-70, -70, 0], max: [70, 70, 64], cuts: angles.map((a) => [Math.cos(a), Math.sin(a), 0, 64]) };
  };
  const mapWith = (brush) => readBsp(packMap(mapTables({ brushes: [brush] })));
  const lands = (game, world) => play(game, { origin: [0, 0, 100] }, {}, world, 60).origin[2] > 88;
  const round = pillar(23);
  expect(lands(xonotic, mapWith(pillar(22)))).toBe(true);
  expect(lands(xonotic, mapWith(round))).toBe(false);
  expect(lands(vq3, mapWith(round))).toBe(true);
  expect(lands(configure(xonotic, { legacy_brushes: 1 }), mapWith(round))).toBe(true);
  expect(lands(xonotic, worldOf(block(round.min, round.max, { cuts: round.cuts })))).toBe(true);
});

describeWithReference("real maps' planes are the engine's", () => {
  test.each([
    ['maps', 'aggressor.bsp', '9c1eaf3a942602ca'],
    ['maps', 'dm6ish.bsp', 'b37f8dde83e3447c'],
    ['maps', 'oa_bases5.bsp', 'dbce2c47dcfbc64e'],
    ['maps', 'slimefac.bsp', '9fc51ed35b5a3ea6'],
    ['xonotic-demos', 'eggandbacon.pk3', '76a7ebfdcc4b2d94'],
    ['xonotic-demos', 'xmas-morning-run.pk3', 'aaf92b9152ba0414'],
  ])('%s/%s', async (folder, name, digest) => {
    const { world } = await readWorld(readFileSync(reference(folder, name)), name, { entities: false });
    expect(digestOf(world)).toBe(digest);
  });
});
