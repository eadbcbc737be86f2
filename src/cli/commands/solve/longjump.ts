import type { Program } from '../../options.ts';
import { numberIn, wholeNumberIn } from '../../options.ts';
import { addProblem } from './options.ts';

/** The limits that make a jump one that a person could try. */
export function addJumpLimits(command: Program): Program {
  return command
    .option(
      '--runup <units>',
      'the longest path from a standstill to the take-off (default: any)',
      numberIn(0, 100_000),
    )
    .option('--strafes <count>', 'the most strafes (default: any)', wholeNumberIn(1, 1000))
    .option('--max-turn <degrees>', 'turn the view no faster than this a second (default: any)', numberIn(1, 1e6));
}

export function addLongJump(solve: Program): void {
  addJumpLimits(addProblem(solve, 'longjump', 'the longest jump on level ground, as GOKZ measures it', 'simplekz'))
    .examples({
      'solve longjump --game simplekz --out best.jsonl': 'the longest that any inputs can make',
      'solve longjump --game kztimer --strafes 8 --max-turn 400 --csv keys.csv': 'the best that a hand could do',
      'solve longjump --game cpm --runup 64': 'a circle jump from a small platform',
    })
    .action(async (options) => (await import('../../actions/solve/longjump.ts')).longJump(options));
}
