import { type Command, Option } from 'commander';
import { addGameOptions, numberIn, wholeNumberIn } from '../options.ts';
import { examples } from '../terminal.ts';

const TECHNIQUES = 'forward, full-beat, half-beat, side-only, jump-held, prestrafe, slick';
const commandLength = numberIn(0.1, 200);

export function addCompare(program: Command): void {
  addGameOptions(program.command('compare'), 'games, with commas between (default: all)')
    .description('race techniques against each other in every game, from a standing start')
    .option('-t, --technique <names>', `some of ${TECHNIQUES} (default: the first five)`)
    .option('-s, --seconds <seconds>', 'how long to run (default: 10)', numberIn(0.01, 600))
    .option('-d, --distance <units>', 'time a race over this distance instead', numberIn(1, 1e6))
    .option('--slick', 'on slick ground, with a side key and no jumping')
    .option('--msec <ms>', "the frame length; it turns pmove_fixed off (default: each game's tick)", commandLength)
    .addOption(
      new Option('--sweep [ms,ms,...]', 'jump height and speed at many frame lengths')
        .argParser((list) => list.split(',').map(commandLength))
        .conflicts(['msec', 'distance']),
    )
    .option('--max-turn <degrees>', 'turn the view no faster than this a second', numberIn(1, 1e6))
    .option('--aim-error <degrees>', 'let the aim drift by about this much', numberIn(0, 90))
    .option('--seed <number>', 'for --aim-error (default: 1)', wholeNumberIn(0, 2 ** 32 - 1))
    .option('--json', 'print JSON')
    .option('--csv [file]', 'print CSV, or write it to a file')
    .option('--plot <file.svg>', 'draw speed over time and the path from above, or the sweep')
    .addHelpText(
      'after',
      examples({
        'compare --game vq3,ef --plot keys.svg': 'what keys and a held jump cost in two games',
        'compare --distance 4096': 'who gets there first',
        'compare --max-turn 360 --aim-error 2': 'with a human hand',
        'compare --game vq3 --sweep': 'why players chose 125 frames a second',
      }),
    )
    .action(async (options) => (await import('../actions/compare.ts')).compare(options));
}
