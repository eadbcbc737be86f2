import { expect, test } from 'vitest';
import { configure, createPlayer, games, step } from '../../src/index.ts';
import { solveDistance, solveSpeed } from '../../src/solver/index.ts';
import { seededRandom } from '../support/random-play.js';

const solvers = { speed: solveSpeed, distance: solveDistance };
const scores = { speed: ({ velocity: [x, y] }) => Math.hypot(x, y), distance: ({ origin }) => origin[0] };
const KEYS = [{ forward: 1, right: 1 }, { right: 1 }, { forward: 1 }];
const ROUNDS = Number(process.env.WISHDIR_RUNS ?? 1);

/** Shares nothing with the solver: from random yaws, it keeps any random change to them that is no worse. */
function climb({ game, start, world }, ticks, score, random) {
  const play = (keys, yaws) => {
    const player = createPlayer(game, start);
    for (const yaw of yaws) step(player, { ...keys, yaw }, world);
    return score(player);
  };
  const results = KEYS.map((keys) => {
    let [yaws, best] = [Array(ticks).fill(0), Number.NEGATIVE_INFINITY];
    for (let tries = 0; tries < 100 * ticks; tries++) {
      const from = Math.floor(random() * ticks);
      const to = random() < 0.5 ? from : ticks;
      const turn = (random() - 0.5) * 360 * 0.001 ** random();
      const tried = yaws.map((yaw, tick) => (tick >= from && tick <= to ? yaw + turn : yaw));
      const value = play(keys, tried);
      if (value >= best) [yaws, best] = [tried, value];
    }
    return best;
  });
  return Math.max(...results);
}

test.each([
  ['simplekz', [0, 400], 5, 11.3495],
  ['source', [-300, 0], 88, 376],
  ['xonotic', [-300, 0], 88, 459],
])('%s in the air from %j goes far enough in %i ticks', async (name, velocity, ticks, known) => {
  const { value } = await solveDistance({ game: games[name], medium: 'air', velocity, ticks });
  expect(value).toBeGreaterThan(known);
});

/** These cut each command in two, so the beam answers for them and not the full search. */
const halved = ['vq3', 'cpm'].map((name) => [`${name} in steps of 4 ms`, configure(games[name], { pmove_msec: 4 })]);

test.each([...Object.entries(games), ...halved])(
  '%s: no climb over yaws beats a sideways, backward or resting start',
  async (_, game) => {
    const random = seededRandom(game.title.length);
    for (let round = 0; round < ROUNDS; round++) {
      const speed = Math.round(100 + 600 * random());
      for (const velocity of [
        [0, speed],
        [-speed, Math.round(100 * random())],
        [0, 0],
      ]) {
        for (const goal of ['speed', 'distance']) {
          const problem = { medium: random() < 0.6 ? 'air' : 'ground', velocity, ticks: 2 + Math.floor(6 * random()) };
          const { value, run } = await solvers[goal]({ game, ...problem });
          const climbed = climb(run, problem.ticks, scores[goal], random);
          expect
            .soft(value, `${goal} ${JSON.stringify(problem)}`)
            .toBeGreaterThan(climbed - 0.005 - Math.abs(climbed) / 10_000);
        }
      }
    }
  },
);

test('with commands cut in two, it finds a rounding that only a tenth of a degree gives', async () => {
  const game = configure(games.vq3, { pmove_msec: 4 });
  expect((await solveSpeed({ game, medium: 'ground', velocity: [0, 481], ticks: 4 })).value).toBeGreaterThan(461);
});

test('a long flight with air control leaves the axis', async () => {
  const { value } = await solveSpeed({ game: games.cpm, medium: 'air', velocity: [500, 0], ticks: 1000, memoryMb: 1 });
  expect(value).toBeGreaterThan(1713);
});
