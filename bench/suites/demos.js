import { readdirSync, readFileSync } from 'node:fs';
import { decodeDemo } from 'wishdir/formats';
import { bestSeconds, peerRate, printTable, times } from '../measure.js';
import { hasReference, reference } from '../play.js';

export const about = "from a demo's bytes in memory to the player's states";

export default function ({ demoPeer }) {
  if (!hasReference) return console.log('It needs the reference demos, which are not here.');
  const names = readdirSync(reference('demos')).filter((name) => /\.dm_\d+$/.test(name));
  const timings = names.map((name) => {
    const file = reference(`demos/${name}`);
    const bytes = readFileSync(file);
    const protocol = Number(name.split('_').at(-1));
    const size = bytes.length / 1e6;
    const ours = bestSeconds(() => decodeDemo(bytes, protocol), 0.3);
    return { name, size, ours, theirs: demoPeer ? size / peerRate(demoPeer, file) : 0 };
  });
  const total = (key) => timings.reduce((sum, timing) => sum + timing[key], 0);
  const all = { name: 'all', size: total('size'), ours: total('ours'), theirs: total('theirs') };
  printTable(
    ['demo', 'MB', 'MB/s', ...(demoPeer ? ['peer', 'ratio'] : [])],
    [...timings, all].map(({ name, size, ours, theirs }) => [
      name,
      size.toFixed(2),
      (size / ours).toFixed(0),
      ...(demoPeer ? [(size / theirs).toFixed(0), times(theirs / ours)] : []),
    ]),
  );
}
