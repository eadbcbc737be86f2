import { Option } from 'commander';
import type { Program } from '../../options.ts';
import { addGameOptions, type GameOptions, wholeNumberIn } from '../../options.ts';

/** What `addProblem` gives an action. */
export interface SolveOptions extends GameOptions {
  readonly game: string;
  readonly out?: string;
  readonly csv?: string;
  readonly json?: boolean;
  readonly memory?: number;
}

/** Adds a problem to `wishdir solve`, with the options that all share. */
export function addProblem(solve: Program, name: string, description: string, defaultGame = 'vq3'): Program {
  return addGameOptions(solve.command(name), 'the rules to play by', defaultGame)
    .description(description)
    .option('-o, --out <run>', 'write the run: .jsonl, .jsonl.gz, .csv, or - for standard output')
    .option('--csv <file>', 'write the keys and angles of each tick as a table')
    .option('--json', 'print the answer as JSON')
    .option('--memory <MB>', 'the most that the search may take (default: 1024)', wholeNumberIn(1, 1_048_576));
}

export function threadsOption(use: string): Option {
  return new Option('--threads <n>', `${use} (default: one for each core)`).argParser(wholeNumberIn(1, 256));
}
