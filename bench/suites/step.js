import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { makeRun, simulateRun, vq3 } from 'wishdir';
import { loadRun, loadWorld, saveRun } from 'wishdir/node';
import { afresh, bestSeconds, geometricMean, peerRate, printTable, times } from '../measure.js';
import { hasReference, randomRuns, reference, replay } from '../play.js';

export const about = 'one vq3 player through the public step, with a new player for each pass';

const RECORDED = ['strafe-full-beat', 'random-course-a', 'random-aggressor-a', 'random-dm6ish-a', 'random-slimefac-a'];

export async function ticksPerSecond(file) {
  const run = await loadRun(file);
  return run.commands.length / bestSeconds(() => replay(run), 1.5);
}

export default async function ({ peer, run: given }) {
  if (given || hasReference) return report(given ?? RECORDED.map((name) => reference(`vq3/${name}.jsonl.gz`)), peer);
  const folder = mkdtempSync(join(tmpdir(), 'wishdir-bench-'));
  try {
    await report(await Promise.all(['flat', 'course'].map((name) => saveRandomRun(folder, name))), peer);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function saveRandomRun(folder, name) {
  const file = join(folder, `random-${name}.jsonl`);
  const [{ commands, ...head }] = randomRuns(vq3, await loadWorld(name), 1, 5000);
  await saveRun(file, simulateRun(makeRun({ ...head, frames: commands.map((cmd) => ({ cmd })) })));
  return file;
}

async function report(files, peer) {
  const rows = [];
  const ratios = [];
  for (const file of files) {
    const rate = await afresh(import.meta.url, 'ticksPerSecond', file);
    const row = [basename(file).split('.')[0], (1e9 / rate).toFixed(0), (rate / 1e6).toFixed(2)];
    if (peer) {
      const theirs = peerRate(peer, file);
      ratios.push(rate / theirs);
      row.push((theirs / 1e6).toFixed(2), times(rate / theirs));
    }
    rows.push(row);
  }
  if (peer) rows.push(['geometric mean', '', '', '', times(geometricMean(ratios))]);
  printTable(['run', 'ns a tick', 'million ticks/s', ...(peer ? ['peer', 'ratio'] : [])], rows);
}
