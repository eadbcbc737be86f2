import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { root } from '../support/needs.js';

/** Runs a server under Node until the test ends, and gives the address that it prints. */
export function serve(...args) {
  const server = spawn(process.execPath, args, { cwd: root, stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill());
  return new Promise((resolve, reject) => {
    let printed = '';
    server.stdout.on('data', (chunk) => {
      printed += stripVTControlCharacters(String(chunk));
      const address = printed.match(/http:\/\/127\.0\.0\.1:\d+\//);
      if (address) resolve(address[0]);
    });
    server.on('exit', () => reject(new Error(`the server stopped: ${printed}`)));
  });
}
