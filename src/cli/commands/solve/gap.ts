import { type Command, Option } from 'commander';
import type { Program } from '../../options.ts';
import { numberIn } from '../../options.ts';
import { addJumpLimits } from './longjump.ts';
import { addProblem, threadsOption } from './options.ts';

const height = numberIn(-4096, 4096);
const OF_ONE_GAP = ['width', 'height', 'out'];

export function addGap(solve: Program): void {
  const gap = addProblem(solve, 'gap', 'whether one jump can cross a gap, or the widest that it can')
    .option('-w, --width <units>', 'from edge to edge (default: find the widest)', numberIn(0, 100_000))
    .option('--height <units>', 'of the far edge above the near one (default: 0)', height);
  addJumpLimits(gap)
    .addOption(
      new Option('--table', 'the widest gap by height, for all games or a list in --game; --csv saves it').conflicts(
        OF_ONE_GAP,
      ),
    )
    .addOption(
      new Option('--heights <h,h,...>', "the table's heights (default: -128 to 80)")
        .argParser((list) => list.split(',').map(height))
        .conflicts(OF_ONE_GAP),
    )
    .addOption(new Option('--plot <file.svg>', 'draw the table').conflicts(OF_ONE_GAP))
    .addOption(threadsOption('for a table'))
    .examples({
      'solve gap --game vq3 --width 400 --out proof.jsonl': 'can it be jumped, and how?',
      'solve gap --game simplekz --width 240 --height 32 --runup 128': 'up onto a ledge, after a short run',
      'solve gap --table --plot gaps.svg': 'the widest gap by height in every game',
    })
    .action(async (options, command: Command) => {
      if (!(options.table || options.heights || options.plot)) {
        return (await import('../../actions/solve/gap.ts')).gap(options);
      }
      const game = command.getOptionValueSource('game') === 'default' ? 'all' : options.game;
      return (await import('../../actions/solve/gap-table.ts')).tableOfGaps({ ...options, game });
    });
}
