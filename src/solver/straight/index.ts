import type { State } from '../../level/state.ts';
import type { Command } from '../../movement/command.ts';
import { type Answer, playOut } from '../answer.ts';
import { searchLattice } from '../lattice/index.ts';
import { whyNoLimit } from '../limit.ts';
import { Search } from '../search.ts';
import { plainBound } from './bound.ts';
import { type Goal, type Problem, poseProblem, type StraightOptions, scoreOf } from './problem.ts';

/** The most horizontal speed after a number of ticks. */
export function solveSpeed(options: StraightOptions): Promise<Answer> {
  return solve('speed', options);
}

/** The furthest along +x in a number of ticks. */
export function solveDistance(options: StraightOptions): Promise<Answer> {
  return solve('distance', options);
}

async function solve(goal: Goal, options: StraightOptions): Promise<Answer> {
  const problem = poseProblem(goal, options);
  const search = new Search(options);
  const { limit } = problem;
  const exact = limit ? await searchLattice(problem, limit, search) : {};
  const plays = exact.commands ? [exact.commands] : [];
  // Short of a full search, only the beam uses air control to reach a better heading.
  const mayTurn =
    goal === 'speed' && !exact.proof && limit?.limits[problem.medium][0].pushes?.some(({ turn }) => turn > 0);
  // Games that snap seldom need the beam, so it loads late.
  if (plays.length === 0 || mayTurn)
    plays.push(...(await (await import('./search.ts')).searchStraight(problem, search)));
  const { value, run } = plays
    .map((commands) => replay(problem, commands))
    .reduce((a, b) => (b.value > a.value ? b : a));
  if (limit === undefined) return { value, bound: null, optimal: false, covers: whyNoLimit(problem.game), run };

  const plain = { bound: plainBound(problem, limit), covers: limit.covers(problem.medium) };
  const { bound, covers } = exact.proof && exact.proof.bound < plain.bound ? exact.proof : plain;
  const noJump = problem.medium === 'ground' ? ', without a jump' : '';
  return { value, bound, optimal: value >= bound, covers: covers + noJump, run };
}

function replay(problem: Problem, commands: readonly Command[]): Pick<Answer, 'value' | 'run'> {
  const { game, world, start, goal, medium, ticks, x, y } = problem;
  const about = `the most ${goal} in ${ticks} ticks ${medium === 'air' ? 'of free air' : 'on the ground'} from (${x}, ${y})`;
  const run = playOut({ game, world, start, about }, commands);
  return { value: scoreOf(goal, run.frames[ticks - 1].state as State), run };
}
