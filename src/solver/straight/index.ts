import type { State } from '../../level/state.ts';
import type { Command } from '../../movement/command.ts';
import { type Answer, playOut } from '../answer.ts';
import { latticePushes, searchLattice } from '../lattice/index.ts';
import { type SpeedLimit, whyNoLimit } from '../limit.ts';
import { Search } from '../search.ts';
import { DistanceBound, speedBound } from './bound.ts';
import { type Goal, type Problem, poseProblem, type StraightOptions, scoreOf } from './problem.ts';
import { turningBound } from './turning.ts';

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
  const pushes = limit && latticePushes(problem, limit);
  const exact = limit && pushes ? await searchLattice(problem, limit, pushes, search) : {};
  const plays = exact.commands ? [exact.commands] : await searchBeams(problem, search);
  const { value, run } = plays
    .map((commands) => replay(problem, commands))
    .reduce((a, b) => (b.value > a.value ? b : a));
  if (limit === undefined) return { value, bound: null, optimal: false, covers: whyNoLimit(problem.game), run };

  const plain = plainBound(problem, limit);
  const isSearched = exact.bound !== undefined && exact.bound < plain;
  const bound = isSearched ? (exact.bound as number) : plain;
  // Where the real step settles close calls, it does so at a pitch of zero.
  const needsLevelPitch =
    isSearched && (exact.needsLevelPitch || pushes?.some((law) => law.turn > 0 || law.strongest?.isComplete));
  const covers = [limit.covers(problem.medium, needsLevelPitch ? 'any yaw at pitch 0' : undefined)];
  if (isSearched && pushes?.some((law) => law.turn > 0)) covers.push(FULL_CONTROL);
  if (problem.medium === 'ground') covers.push('without a jump');
  return { value, bound, optimal: value >= bound, covers: covers.join(', '), run };
}

const FULL_CONTROL = 'but forward or back alone only when fully held, without walk, jump or crouch';

async function searchBeams(problem: Problem, search: Search): Promise<(readonly Command[])[]> {
  // Games that snap seldom need this, so it loads late.
  const { paysForTurning, playGreedily, searchBeam } = await import('./beam.ts');
  const plays = [await searchBeam(problem, search, 'plain')];
  const { goal, medium, game, x, y } = problem;
  if (goal === 'speed' && game.snap !== 'none') plays.push(await playGreedily(problem, search));
  if (goal === 'distance' && medium === 'air' && x < 2 * Math.abs(y))
    plays.push(await searchBeam(problem, search, 'sweep'));
  if (paysForTurning(problem)) {
    for (const manner of ['prestrafe', 'spin'] as const) plays.push(await searchBeam(problem, search, manner));
  }
  return plays;
}

function plainBound(problem: Problem, limit: SpeedLimit): number {
  if (problem.goal === 'speed') return speedBound(problem, limit);
  const { bound, slack } = new DistanceBound(problem, limit, 0);
  return Math.min(bound, turningBound(problem, limit) + slack);
}

function replay(problem: Problem, commands: readonly Command[]): Pick<Answer, 'value' | 'run'> {
  const { game, world, start, goal, medium, ticks, x, y } = problem;
  const about = `the most ${goal} in ${ticks} ticks ${medium === 'air' ? 'of free air' : 'on the ground'} from (${x}, ${y})`;
  const run = playOut({ game, world, start, about }, commands);
  return { value: scoreOf(goal, run.frames[ticks - 1].state as State), run };
}
