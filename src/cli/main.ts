#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { addAnalyze } from './commands/analyze.ts';
import { addAngles } from './commands/angles.ts';
import { addCompare } from './commands/compare.ts';
import { addConvert } from './commands/convert.ts';
import { addGames } from './commands/games.ts';
import { addLab } from './commands/lab.ts';
import { addSimulate } from './commands/simulate.ts';
import { addSolve } from './commands/solve/index.ts';
import { addVerify } from './commands/verify.ts';
import { checkOutputOptions } from './outputs.ts';
import { Exit, examples, fail, printFailure } from './terminal.ts';

const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const program = new Command('wishdir')
  .description(description)
  .version(version)
  .exitOverride()
  .hook('preAction', checkOutputOptions)
  .configureOutput({
    outputError: (text) =>
      printFailure(
        text
          .replace(/^error: /, '')
          .trim()
          .replaceAll('\n', ' '),
      ),
  })
  .addHelpText(
    'after',
    examples({ '': 'compare the techniques in every game', 'simulate --help': "a command's options" }),
  );

for (const add of [addGames, addCompare, addAngles, addSimulate, addVerify, addAnalyze, addConvert, addSolve, addLab])
  add(program);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(`cannot write the output: ${error.message}`);
  process.exit();
});
process.stderr.on('error', () => {});

try {
  if (process.argv.length > 2) await program.parseAsync();
  else await (await import('./actions/tour.ts')).tour();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? Exit.success : Exit.badInput;
  else if ((error as Error).name === 'WishdirError') fail((error as Error).message);
  else throw error;
}
