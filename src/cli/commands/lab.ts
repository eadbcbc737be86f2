import type { Command } from 'commander';
import { wholeNumberIn } from '../options.ts';
import { examples } from '../terminal.ts';

/** The browser keeps settings and records by address, so the port stays the same from one day to the next. */
const DEFAULT_PORT = 8320;

export function addLab(program: Command): void {
  program
    .command('lab')
    .description('play, learn, compare, analyse and solve in the browser')
    .argument('[file]', 'a map, .cfg, demo, replay or run to open in it')
    .option('-p, --port <port>', 'the port on 127.0.0.1; 0 takes any free one', wholeNumberIn(0, 65535), DEFAULT_PORT)
    .option('--no-open', 'only print the address, and start no browser')
    .addHelpText('after', examples({ lab: 'open the lab', 'lab st1.dm_68': 'see where a run lost its speed' }))
    .action(async (file, options) => (await import('../actions/lab.ts')).lab(file, options));
}
