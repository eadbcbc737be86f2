import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createPlayer, stateOf, step } from '../../src/index.ts';
import { loadRun } from '../../src/node/index.ts';
import { verifyRun } from '../../src/run/replay.ts';
import { describeWithReference, reference, root } from '../support/needs.js';

/** The first recorded internal, such as the duck timer, that a replay gets wrong. */
function firstHiddenDifference({ game, start, frames, world }) {
  const player = createPlayer(game, start);
  for (const [tick, { cmd, state }] of frames.entries()) {
    step(player, cmd, world);
    const { extra } = stateOf(player);
    const name = Object.keys(state.extra).find((key) => Math.fround(state.extra[key]) !== Number(extra[key]));
    if (name !== undefined) return { tick, name, recorded: state.extra[name], simulated: extra[name] };
  }
}

/** Only the runs of the SDK's code record internals. The others come from servers, which show none. */
const replaysAll = (folder, hasInternals) => () =>
  test.each(readdirSync(folder))('%s', async (name) => {
    const run = await loadRun(join(folder, name));
    expect(verifyRun(run)).toEqual({ ok: true, ticks: run.frames.length, checked: run.frames.length });
    expect(run.frames.every(({ state }) => Object.keys(state.extra ?? {}).length > 0)).toBe(hasInternals);
    if (hasInternals) expect(firstHiddenDifference(run)).toBeUndefined();
  });

describe("runs of the SDK's code", replaysAll(join(root, 'test/fixtures/runs/source'), true));
for (const game of ['source', 'csgo', 'simplekz', 'kztimer']) {
  describeWithReference(`every ${game} recording`, replaysAll(reference(game), game === 'source'));
}
