import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { root } from './needs.js';

export const MAIN = join(root, 'dist', 'cli', 'main.js');

/** Runs a program to its end. A failure is a result, not an error. */
export function runProgram(program, args, { input = '', ...options } = {}) {
  return new Promise((resolve) => {
    const child = execFile(program, args, { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Runs the built command line. */
export const wishdir = (args, options) => runProgram(process.execPath, [MAIN, ...args], options);

/** A folder holding `files`, which is removed when the test ends. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'wishdir-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The text of a run file. */
export const jsonLines = (...lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');

/** Bad usage or input: exit 2, no result, and one line that matches. */
export function expectRefusal({ code, stdout, stderr }, pattern) {
  expect(stderr).toMatch(/^wishdir: [^\n]+\n$/);
  expect(stderr).toMatch(pattern);
  expect(stdout).toBe('');
  expect(code).toBe(2);
}
