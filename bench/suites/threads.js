import { isDeepStrictEqual } from 'node:util';
import { builtInWorld, games } from 'wishdir';
import { workerPool } from 'wishdir/node';
import { gapTable, solveRoute } from 'wishdir/solver';
import { cpuSeconds, printTable, times } from '../measure.js';

export const about = 'long searches on one thread and on two, by the clock; it needs two idle cores';

const course = {
  game: games.cpm,
  world: builtInWorld('course'),
  from: [0, 0, 24.125],
  via: [[0, 600, 24]],
  to: [700, 0, 152],
};

const SEARCHES = {
  route: async (executor) => (await solveRoute(course, { work: 2e7, executor })).run.commands,
  'gap table': (executor) => gapTable(Object.values(games), [-64, -32, 0, 32, 48], { executor }),
};

async function timed(search, threads) {
  const [start, cpu] = [performance.now(), cpuSeconds()];
  const answer = await search(workerPool({ threads }));
  return { answer, seconds: (performance.now() - start) / 1000, cpu: cpuSeconds() - cpu };
}

export default async function () {
  const rows = [];
  for (const [name, search] of Object.entries(SEARCHES)) {
    const [one, two] = [await timed(search, 1), await timed(search, 2)];
    if (!isDeepStrictEqual(one.answer, two.answer)) throw new Error(`two threads changed the answer of ${name}`);
    const seconds = [one.seconds, two.seconds, one.cpu, two.cpu].map((time) => time.toFixed(1));
    rows.push([name, ...seconds, times(one.seconds / two.seconds)]);
  }
  printTable(['search', 'one, s', 'two, s', 'one, CPU s', 'two, CPU s', 'speed-up'], rows);
}
