import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { printTable, times } from '../measure.js';
import { reference } from '../play.js';

export const about = 'each command as a whole process, by the clock, against `node -e 0`';

const ROUNDS = 7;
const pathOf = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

const solve = (words) => ['solve', ...words.split(' ')];

/** A label, the arguments, and the target in times `node -e 0` if there is one. */
const CASES = [
  ['--help', ['--help'], 2],
  ['games', ['games']],
  ['angles', ['angles', '--game', 'vq3', '--velocity', '520,180']],
  ['angles --plot', ['angles', '--game', 'vq3', '--velocity', '520,180', '--plot', 'angles.svg']],
  ['compare', ['compare'], 20],
  ...['aggressor', 'dm6ish', 'slimefac'].map((map) => [
    `simulate, 5,000 ticks on ${map}`,
    ['simulate', reference(`vq3/random-${map}-a.jsonl.gz`)],
    6,
  ]),
  ['verify, 85 runs', ['verify', reference('vq3')]],
  ['analyze, a 54 s demo', ['analyze', reference('demos/df-cpm-ramps.dm_68')], 10],
  ['analyze, a 56 s replay', ['analyze', reference('gokz/v2-skz-kz_bombu-part.replay')], 10],
  ['analyze --html, the demo', ['analyze', reference('demos/df-cpm-ramps.dm_68'), '--html', 'report.html']],
  ['convert, the demo', ['convert', reference('demos/df-cpm-ramps.dm_68'), '--out', 'run.jsonl']],
  ['solve speed, 88 ticks', solve('speed --game vq3 --velocity 500,0 --ticks 88 --air'), 7],
  ['solve distance, 88 ticks', solve('distance --game vq3 --velocity 500,0 --ticks 88 --air'), 7],
  ['solve speed, 250 ticks', solve('speed --game vq3 --velocity 700,0 --ticks 250 --air'), 45],
  ['solve distance, 250 ticks', solve('distance --game vq3 --velocity 400,150 --ticks 250 --air'), 45],
  ['solve speed --ground, 600 ticks', solve('speed --game vq3 --velocity 0,0 --ticks 600 --ground'), 250],
  ['solve longjump, simplekz', solve('longjump --game simplekz')],
];

export default function () {
  const cwd = mkdtempSync(join(tmpdir(), 'wishdir-bench-'));
  const milliseconds = (args) => {
    const start = performance.now();
    execFileSync(process.execPath, args, { cwd, stdio: 'ignore' });
    return performance.now() - start;
  };

  const atHand = CASES.filter(([, args]) => args.every((arg) => !arg.startsWith(reference('')) || existsSync(arg)));
  const rows = atHand.map(([label, args, target]) => {
    // Turn and turn about, so that both meet the same load.
    let [bare, ours] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      bare = Math.min(bare, milliseconds(['-e', '0']));
      ours = Math.min(ours, milliseconds([pathOf('dist/cli/main.js'), ...args]));
    }
    return [label, ours.toFixed(0), times(ours / bare), target ? `${target}×` : ''];
  });
  rmSync(cwd, { recursive: true });
  printTable(['command', 'ms', 'ratio', 'target'], rows);
}
