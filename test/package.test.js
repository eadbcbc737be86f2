import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serveLabOf } from './lab/serve.js';
import { writeMap, yard } from './support/bsp-writer.js';
import { jsonLines, runProgram, scratch } from './support/cli.js';
import { root } from './support/needs.js';

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

const PROGRAM = `
import { createPlayer, step } from 'wishdir';
import { loadRun } from 'wishdir/node';

const run = await loadRun('hop.jsonl');
const player = createPlayer(run.game, run.start);
for (const command of run.commands) step(player, command, run.world);
console.log(player.ticks);
`;

async function succeed(cwd, program, ...args) {
  const { code, stdout, stderr } = await runProgram(program, args, { cwd });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** Packs a copy, since packing rebuilds `dist` under the feet of the other tests. */
async function pack() {
  const copy = scratch();
  const filter = (path) => !/^(node_modules|\.git)$/.test(path.slice(root.length));
  cpSync(root, copy, { recursive: true, filter });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  const output = await succeed(copy, 'npm', 'pack', '--json', '--foreground-scripts=false');
  const [{ filename, files }] = JSON.parse(output);
  return { tarball: join(copy, filename), paths: files.map((file) => file.path) };
}

test('the packed package is sound, holds no test data, and works once installed', async () => {
  const { tarball, paths } = await pack();
  expect(paths.filter((path) => !/^(dist\/|package\.json$|LICENSE$|[A-Z]+\.md$)/.test(path))).toEqual([]);
  expect(paths.filter((path) => /\.(jsonl|gz|bsp|pk3|dm_\d+|replay)$/.test(path))).toEqual([]);
  await succeed(root, 'npx', 'publint', 'run', tarball, '--strict');
  await succeed(root, 'npx', 'attw', tarball, '--profile', 'esm-only');

  const cwd = scratch({
    'package.json': '{ "type": "module" }',
    'yard.bsp': writeMap(yard),
    'hop.jsonl': jsonLines({ game: 'cpm', world: 'yard.bsp' }, { cmd: { forward: 1 }, repeat: 50 }),
    'main.js': PROGRAM,
  });
  await succeed(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball);
  expect(await succeed(cwd, join(cwd, 'node_modules/.bin/wishdir'), 'simulate', 'hop.jsonl')).toContain('50 ticks');
  expect(await succeed(cwd, process.execPath, 'main.js')).toBe('50\n');

  const lab = await serveLabOf(join(cwd, 'node_modules/wishdir'));
  const [, script] = /<script.* src="(.*?)"/.exec(await (await fetch(lab)).text());
  expect((await fetch(new URL(script, lab))).headers.get('content-type')).toContain('javascript');

  // three.js is an optional peer, and so is not installed.
  const entries = Object.keys(manifest.exports).filter((entry) => !['./three', './package.json'].includes(entry));
  const imports = entries.map((entry) => `import '${entry.replace('.', 'wishdir')}';`).join('');
  await succeed(cwd, process.execPath, '--input-type=module', '--eval', imports);
});
