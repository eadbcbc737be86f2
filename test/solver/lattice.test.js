import fc from 'fast-check';
import { expect, test } from 'vitest';
import { configure, copyPlayer, createPlayer, games, step } from '../../src/index.ts';
import { Grid } from '../../src/solver/lattice/grid.ts';
import { latticePushes } from '../../src/solver/lattice/index.ts';
import { Moves } from '../../src/solver/lattice/moves.ts';
import { poseProblem } from '../../src/solver/straight/problem.ts';
import { seededRandom } from '../support/random-play.js';

const component = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -1200, max: 1200 }));

/** Half are full keys, which reach the rim. In the air they keep to what the claim covers. */
function randomCommand(random, { game, medium, msec }) {
  const key = () => (random() < 0.7 ? Math.floor(random() * 3) - 1 : 2 * random() - 1);
  const [forward, right, yaw] = [key(), key(), 360 * random()];
  const isLevel = medium === 'air' && game.name !== 'vq3';
  const pitch = isLevel ? 0 : 160 * random() - 80;
  if (isLevel && game.name === 'cpm' && Math.abs(right) < 0.01) return { msec, forward: Math.sign(forward), yaw };
  const [jump, crouch, walk] = [medium === 'air' && random() < 0.1, random() < 0.1, random() < 0.1];
  return { msec, forward, right, jump, crouch, walk, pitch, yaw };
}

test.each(['vq3', 'cpm', 'elite-force'])('every move that step makes in %s is listed, with at least its x', (name) => {
  const cases = fc.record({
    velocity: fc.tuple(component, component),
    medium: fc.constantFrom('air', 'air', 'ground'),
    speed: fc.constantFrom(320, 320, 25, 700),
    msec: fc.constantFrom(8, 8, 3),
    seed: fc.nat(),
  });
  const holds = ({ speed, seed, ...terms }) => {
    const problem = poseProblem('distance', { game: configure(games[name], { g_speed: speed }), ticks: 1, ...terms });
    const moves = new Moves(problem, latticePushes(problem.medium, problem.limit), Grid.of(problem, problem.limit));
    moves.listFrom(problem.x, problem.y);
    const paces = new Map();
    for (let move = 0; move < moves.count; move++)
      paces.set(moves.xs[move] * 65536 + moves.ys[move], moves.unsnappedX[move]);

    const [start, player] = [createPlayer(problem.game, problem.start), createPlayer(problem.game)];
    const random = seededRandom(seed);
    for (let trial = 0; trial < 6000; trial++) {
      const command = randomCommand(random, problem);
      copyPlayer(player, start);
      step(player, command, problem.world);
      const pace = paces.get(player.velocity[0] * 65536 + player.velocity[1] + 0);
      if (!(pace >= player.unsnapped[0])) expect.fail(`${JSON.stringify(command)}: ${player.unsnapped}, not ${pace}`);
    }
  };
  fc.assert(fc.property(cases, holds), { numRuns: 40 });
});
