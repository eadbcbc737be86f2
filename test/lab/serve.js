import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { root } from '../support/needs.js';

/** Starts `wishdir lab` on a free port for the length of one test, and gives its address. */
export const serveLab = (...args) => serveLabOf(root, ...args);

/** The same, from the package in another folder. */
export async function serveLabOf(folder, ...args) {
  const words = [join(folder, 'dist/cli/main.js'), 'lab', '--no-open', '--port', '0', ...args];
  const server = spawn(process.execPath, words, { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void server.kill());
  const [line] = await once(server.stdout, 'data');
  return String(line).trim();
}
