import type { Command } from 'commander';
import { addGameOptions, wholeNumberIn } from '../options.ts';
import { examples } from '../terminal.ts';

export function addAnalyze(program: Command): void {
  addGameOptions(program.command('analyze').alias('analyse'), 'use this game instead of the one that the file names')
    .description('find where a demo, replay or run lost its speed')
    .argument('<files...>', 'demos (.dm_66 to .dm_91), GOKZ replays, run files, or folders of them')
    .option('--html <file>', 'also write the report as one page with plots')
    .option('--csv <file>', 'also write every jump as a table')
    .option('--all', 'list every jump, however many there are')
    .option('-j, --jump <number>', "show one jump's losses and strafes", wholeNumberIn(1, 1e9))
    .option('--json', 'print JSON: an object for one file, and a list for several or a folder')
    .addHelpText(
      'after',
      examples({
        'analyze st1.dm_68 --html st1.html': 'the three costliest habits, and a page with plots',
        'analyze record.dm_68 mine.dm_68': 'two runs of one map, along the route',
        'analyze demos --csv jumps.csv': 'a line for each file in a folder and those below it',
      }),
    )
    .action(async (paths, options) => (await import('../actions/analyze.ts')).analyze(paths, options));
}
