import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { games } from '../../src/index.ts';
import { root } from '../support/needs.js';

test.each(['cpm', 'simplekz'])('the bot example steers through its gates in %s, faster than running', (name) => {
  const printed = execFileSync(process.execPath, ['examples/bot/main.js', name], { cwd: root, encoding: 'utf8' });
  const gates = [...printed.matchAll(/(\d+) units\/s, (\d+) units wide/g)];
  expect(gates).toHaveLength(4);
  for (const [, speed, miss] of gates) {
    expect(Number(speed)).toBeGreaterThan(games[name].runSpeed);
    expect(Number(miss)).toBeLessThan(250);
  }
});
