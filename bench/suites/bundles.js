import { gzipSync } from 'node:zlib';
import { games } from 'wishdir';
import { bundleGame } from '../../test/support/bundle.js';
import { printTable } from '../measure.js';

export const about = 'one game with brushWorld, createPlayer and step, as Vite bundles it';

const kilobytes = (bytes) => (bytes / 1000).toFixed(1);

export default async function () {
  const rows = [];
  for (const name of Object.keys(games)) {
    const { code } = await bundleGame(name);
    rows.push([name, kilobytes(Buffer.byteLength(code)), kilobytes(gzipSync(code, { level: 9 }).length)]);
  }
  printTable(['game', 'minified, kB', 'gzipped, kB'], rows);
}
