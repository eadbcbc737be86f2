import { Option } from 'commander';
import type { Program } from '../../options.ts';
import { numberIn, vectorWithin, wholeNumberIn } from '../../options.ts';
import { addProblem } from './options.ts';

const GOALS = {
  speed: 'the most speed after a number of ticks',
  distance: 'the furthest along +x in a number of ticks',
} as const;

export function addStraight(solve: Program): void {
  for (const goal of ['speed', 'distance'] as const) {
    addProblem(solve, goal, GOALS[goal])
      .option('--velocity <x,y>', 'the velocity to start with (default: at rest)', vectorWithin(20_000))
      .option('--ticks <count>', 'how many commands to give', wholeNumberIn(1, 1e15), 88)
      .addOption(new Option('--air', 'in free air (default)').conflicts('ground'))
      .option('--ground', 'on level ground, without a jump')
      .option('--msec <ms>', "each command's length (default: the game's tick)", numberIn(0.1, 1000))
      .examples({
        [`solve ${goal} --velocity 500,0 --ticks 88 --air --out best.jsonl`]: "one jump's worth of Quake 3 strafing",
        [`solve ${goal} --game cpm --ticks 125 --ground --csv keys.csv`]: 'one second from a standing start',
      })
      .action(async (options) => (await import('../../actions/solve/straight.ts')).solveStraight(goal, options));
  }
}
