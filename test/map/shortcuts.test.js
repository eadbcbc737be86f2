import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Shape } from '../../src/collision/world.ts';
import { readBsp } from '../../src/formats/index.ts';
import { IdTech3Trace } from '../../src/games/idtech3/trace.ts';
import { writeMap, yard } from '../support/bsp-writer.js';
import { compareSweeps, PlainTrace } from '../support/hugging-sweeps.js';
import { describeWithReference, reference } from '../support/needs.js';

function expectAgreement(fastWorld, plainWorld, numRuns) {
  const fast = Object.assign(new IdTech3Trace(), { world: fastWorld });
  const plain = Object.assign(new PlainTrace(), { world: plainWorld });
  let hits = 0;
  const agrees = (seed) => {
    const result = compareSweeps(fast, plain, seed, 1000);
    hits += result.hits;
    expect(result.disagreements).toEqual([]);
  };
  fc.assert(fc.property(fc.integer(), agrees), { numRuns, endOnFailure: true });
  expect(hits).toBeGreaterThan(100 * numRuns);
}

describe('nearby solids give what the plain walk of the tree gives', () => {
  test('in a small yard', () => {
    const world = readBsp(writeMap(yard));
    expectAgreement(world, world, 30);
  });

  describeWithReference('on real maps', () => {
    test.each(['aggressor', 'dm6ish', 'slimefac'])('%s', (map) => {
      const world = readBsp(readFileSync(reference('maps', `${map}.bsp`)));
      expectAgreement(world, world, 40);
    });
  });
});

test.each([0, 30000])("a facet's own bounds never change a result, %i units from the origin", (shift) => {
  const patches = yard.patches.map(({ width, points }) => ({
    width,
    points: points.map(([x, y, z]) => [x + shift + y / 20000, y - shift, z + x / 30000]),
  }));
  const world = readBsp(writeMap({ patches }));
  expect(new Set(world.shapes)).toEqual(new Set([Shape.facet]));
  const loose = world.bounds.map((bound, at) => bound + (at % 6 < 3 ? -64 : 64));
  expectAgreement(world, { ...world, bounds: loose }, 20);
});
