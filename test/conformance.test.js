import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { builtInWorld, games } from '../src/index.ts';
import { loadRun, loadWorld } from '../src/node/index.ts';
import { verifyRun } from '../src/run/replay.ts';
import { describeWithReference, reference, root } from './support/needs.js';

const FIXTURES = join(root, 'test', 'fixtures', 'runs');
const cache = new Map();

function testRunsIn(parent, folder) {
  const names = readdirSync(join(parent, folder)).filter((name) => /\.jsonl(\.gz)?$/.test(name));
  test(`${folder} has runs`, () => expect(names.length).toBeGreaterThan(0));
  test.each(names)(`${folder}/%s`, async (name) => {
    const run = await loadRun(join(parent, folder, name), { cache });
    const ticks = run.frames.length;
    expect(verifyRun(run)).toEqual({ ok: true, ticks, checked: ticks });
  });
}

describe('the recordings in the project', () => {
  for (const folder of readdirSync(FIXTURES)) if (folder !== 'worlds') testRunsIn(FIXTURES, folder);

  test.each(['flat', 'empty', 'course'])('were made on the very world that is built in as %s', async (name) => {
    // As text, in which a distance of -0 is 0.
    const recorded = await loadWorld(join(FIXTURES, 'worlds', `${name}.json`));
    expect(JSON.stringify(recorded)).toBe(JSON.stringify(builtInWorld(name)));
  });
});

describeWithReference('every recording', () => {
  for (const folder of [...Object.keys(games), 'solved']) testRunsIn(reference(), folder);
});
