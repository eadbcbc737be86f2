import type { Command } from 'commander';
import { examples } from '../terminal.ts';

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('replay runs and compare them with their recorded states')
    .argument('<runs...>', 'run files, or folders to search for .jsonl and .jsonl.gz')
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExits with 0 if all match, 1 if any differs, and 2 if any cannot be checked.')
    .addHelpText(
      'after',
      examples({
        'verify states.jsonl': 'name the first tick that differs, if any',
        'verify recordings --json': 'every run in a folder and those below it',
      }),
    )
    .action(async (paths, options) => (await import('../actions/verify.ts')).verify(paths, options));
}
