import { count } from '../../../report/numbers.ts';
import { solveDistance, solveSpeed } from '../../../solver/straight/index.ts';
import type { Goal } from '../../../solver/straight/problem.ts';
import type { SolveOptions } from '../../commands/solve/options.ts';
import { chooseGame } from '../../game.ts';
import { answerJson, answerRows, checkOutputs, present, searchOptions } from './answer.ts';

interface Options extends SolveOptions {
  readonly velocity?: readonly number[];
  readonly ticks: number;
  readonly ground?: boolean;
  readonly msec?: number;
}

export async function solveStraight(goal: Goal, options: Options): Promise<void> {
  const { velocity = [0, 0], ticks, msec } = options;
  const inputs: string[] = [];
  const game = await chooseGame(options, inputs);
  await checkOutputs({ out: options.out, csv: options.csv }, inputs);
  const medium = options.ground ? 'ground' : 'air';
  const solve = goal === 'speed' ? solveSpeed : solveDistance;
  const answer = await solve({ game, medium, velocity, ticks, msec, ...searchOptions(options) });
  const [x, y] = velocity;
  const report = {
    game,
    inputs,
    run: answer.run,
    title: `${count(ticks, 'tick')} ${options.ground ? 'on the ground' : 'of free air'} from (${x}, ${y})`,
    rows: answerRows(goal, goal === 'speed' ? 'units/s' : 'units', answer),
    json: { goal, medium, velocity: [x, y], ticks, ...answerJson(answer) },
  };
  await present(report, options);
}
