import { expect, test } from 'vitest';
import { readBsp } from '../../src/formats/index.ts';
import { source } from '../../src/index.ts';
import { squarePatch, writeMap } from '../support/bsp-writer.js';
import { newTrace } from '../support/trace.js';

// A slope, so that its bounds leave room above and below it.
const world = readBsp(writeMap({ patches: [squarePatch([0, 0], 256, [0, 128, 256, 0, 128, 256, 0, 128, 256])] }));

function ray(from, to) {
  const trace = newTrace(source, world);
  trace.between(Float32Array.from(from), Float32Array.from(to));
  return trace;
}

test('a ray stops at a patch from either side', () => {
  expect(ray([100, 100, 500], [100, 100, -500]).position[2]).toBeCloseTo(100, 0);
  expect(ray([100, 100, -500], [100, 100, 500]).position[2]).toBeCloseTo(100, 0);
});

test('a ray that crosses the plane of a patch beside it goes on behind it', () => {
  expect(ray([200, -200, 250], [200, 200, 10]).fraction).toBe(1);
});
