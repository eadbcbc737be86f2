import type { Command } from 'commander';
import { addGameOptions } from '../options.ts';
import { examples } from '../terminal.ts';

const SCRIPT = `
A run can be typed by hand. This one runs for a second, then jumps:
  {"game":"vq3","world":"flat"}
  {"cmd":{"forward":1},"repeat":125}
  {"cmd":{"forward":1,"jump":true},"repeat":40}`;

export function addSimulate(program: Command): void {
  addGameOptions(program.command('simulate'), "play it in this game instead of the run's own")
    .description("replay a run file's commands")
    .argument('<run>', 'a .jsonl or .jsonl.gz file, or - for standard input')
    .option('-w, --world <world>', 'play it on flat, empty, course, a .json, .bsp or .glb, or pak.pk3#map')
    .option('-o, --out <file>', 'write each command and state: .jsonl, .jsonl.gz, .csv, or - for standard output')
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', SCRIPT)
    .addHelpText(
      'after',
      examples({
        'simulate hop.jsonl': 'where it ends, and how fast',
        'simulate hop.jsonl --out states.jsonl': 'keep the state after every tick',
        'simulate hop.jsonl --game cpm --set g_gravity=400': 'the same keys under other rules',
        'simulate hop.jsonl --world pak1-maps.pk3#oa_dm1': 'on a real map',
      }),
    )
    .action(async (run, options) => (await import('../actions/simulate.ts')).simulate(run, options));
}
