import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readBrushJson, readBsp, readGlb, readPk3, readRun } from '../../src/formats/index.ts';
import { writeMap, yard } from '../support/bsp-writer.js';

const file = (path) => readFileSync(new URL(path, import.meta.url));

test.each([
  ['readBsp', readBsp, writeMap(yard)],
  ['readPk3', readPk3, zipSync({ 'maps/yard.bsp': writeMap(yard) })],
  ['readGlb', readGlb, file('../../examples/three/public/level.glb')],
  ['readBrushJson', readBrushJson, file('../fixtures/runs/worlds/course.json')],
  ['readRun', async (bytes) => (await readRun(bytes)).world, file('../fixtures/format-1.jsonl')],
])('%s takes the ArrayBuffer that a fetch gives, and refuses the response itself', async (_, read, bytes) => {
  const response = new Response(bytes);
  await expect(async () => read(response)).rejects.toMatchObject({ code: 'bad-usage' });
  expect((await read(await response.arrayBuffer())).bounds).toEqual((await read(bytes)).bounds);
});
