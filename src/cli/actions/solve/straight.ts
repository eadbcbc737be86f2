import { count } from '../../../report/numbers.ts';
import { solveDistance, solveSpeed } from '../../../solver/straight/index.ts';
import type { Goal, StraightOptions } from '../../../solver/straight/problem.ts';
import { describeFrames } from '../../../strafe/frames.ts';
import type { SolveOptions } from '../../solve-commands.ts';
import { answerRows, prepare, present, searchOptions } from './answer.ts';

type Options = SolveOptions & Pick<StraightOptions, 'velocity' | 'ticks'> & { readonly ground?: boolean };

export async function solveStraight(goal: Goal, options: Options): Promise<void> {
  const { velocity = [0, 0], ticks, msec } = options;
  const { game, inputs } = await prepare(options);
  const medium = options.ground ? 'ground' : 'air';
  const solve = goal === 'speed' ? solveSpeed : solveDistance;
  const { run, ...answer } = await solve({ game, medium, velocity, ticks, msec, ...searchOptions(options) });
  const [x, y] = velocity;
  const frames = msec === undefined ? '' : describeFrames(game);
  const title = `${count(ticks, 'tick')} ${options.ground ? 'on the ground' : 'of free air'} from (${x}, ${y})${frames && `, with ${frames}`}`;
  const rows = answerRows(goal, goal === 'speed' ? 'units/s' : 'units', answer);
  const json = { goal, medium, velocity: [x, y], ticks, ...answer };
  await present({ game, inputs, run, title, rows, json }, options);
}
