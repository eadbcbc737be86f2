import { builtInWorld, games, restingHeight } from 'wishdir';
import { solveDistance, solveGap, solveLongJump, solveRoute, solveSpeed } from 'wishdir/solver';
import { afresh, cpuSeconds, printTable } from '../measure.js';

export const about = 'each problem once, from cold in a thread of its own: its answer, its bound and its CPU time';

const straight = (solve, name, medium, velocity, ticks) => [
  `${solve === solveSpeed ? 'speed' : 'distance'}, ${name}, ${medium}, ${ticks} ticks from (${velocity.join(', ')})`,
  () => solve({ game: games[name], medium, velocity, ticks }),
];

function dash(game) {
  const z = restingHeight(game);
  return solveRoute({ game, world: builtInWorld('flat'), from: [0, 0, z], to: [4096, 0, z] }, { work: 2e6 });
}

const CASES = new Map([
  straight(solveSpeed, 'vq3', 'air', [652, 335], 250),
  straight(solveSpeed, 'vq3', 'air', [500, 0], 10_000),
  straight(solveSpeed, 'cpm', 'air', [500, 0], 88),
  straight(solveSpeed, 'cpm', 'ground', [0, 0], 600),
  straight(solveSpeed, 'xonotic', 'air', [500, 0], 250),
  straight(solveDistance, 'vq3', 'ground', [0, 0], 88),
  straight(solveDistance, 'cpm', 'air', [500, 0], 88),
  straight(solveDistance, 'source', 'air', [300, 0], 88),
  straight(solveDistance, 'source', 'air', [-300, 0], 88),
  ...['vq3', 'simplekz'].flatMap((name) => [
    [`longjump, ${name}`, () => solveLongJump(games[name])],
    [`gap, ${name}, 32 up`, () => solveGap(games[name], { height: 32 })],
    [`route, ${name}, 4,096 units, 2 million ticks of work`, () => dash(games[name])],
  ]),
]);

export async function measure(label) {
  const start = cpuSeconds();
  const { value, bound, optimal } = await CASES.get(label)();
  return [label, value.toFixed(3), optimal ? 'optimal' : bound.toFixed(3), (cpuSeconds() - start).toFixed(2)];
}

export default async function () {
  const rows = [];
  for (const label of CASES.keys()) rows.push(await afresh(import.meta.url, 'measure', label));
  printTable(['problem', 'value', 'bound', 'seconds'], rows);
}
