import type { Command } from 'commander';
import { addGameOptions } from '../options.ts';
import { examples } from '../terminal.ts';

export function addConvert(program: Command): void {
  addGameOptions(program.command('convert'), 'use this game instead of the one that the file names')
    .description('write every snapshot of a demo or replay as a run file or a table')
    .argument('<file>', 'a Quake 3 family demo (.dm_66 to .dm_91) or a GOKZ .replay')
    .requiredOption('-o, --out <file>', '.jsonl, .jsonl.gz, .csv, or - for standard output')
    .option('-w, --world <world>', 'the map that it was played on, which no demo holds: a .bsp or pak.pk3#map')
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      examples({
        'convert st1.dm_68 --out st1.csv': 'for a spreadsheet',
        'convert 0_SKZ_NRM_PRO.replay --out pro.jsonl.gz': 'as a run file',
        'convert st1.dm_68 --world st1.pk3 --out st1.jsonl': 'with its map, so that it can be replayed',
      }),
    )
    .action(async (file, options) => (await import('../actions/convert.ts')).convert(file, options));
}
