import { type Command, InvalidArgumentError } from 'commander';
import type { Program } from '../../options.ts';
import { numberIn, vectorWithin, wholeNumberIn } from '../../options.ts';
import { addProblem, threadsOption } from './options.ts';

/** An origin, or the number of one of the world's spawn points, from 1. */
export type Point = readonly number[] | number;

const vector = vectorWithin(1_048_576);

function point(text: string): Point {
  const [, spawn] = /^\s*spawn:?(\d+)\s*$/i.exec(text) ?? [];
  if (spawn !== undefined) return Number(spawn);
  if (text.split(',').length === 3) return vector(text);
  throw new InvalidArgumentError('Expected X,Y,Z, or a spawn point such as spawn:1.');
}

export function addRoute(solve: Program): void {
  addProblem(solve, 'route', 'the fewest ticks from one point to another, on any world')
    .option('-w, --world <world>', 'flat, course, a .json, .bsp or .glb, or pak.pk3#map (default: flat)')
    .option('--triggers', "use the map's jump pads, teleporters and platforms (default)")
    .option('--no-triggers', 'leave them out')
    .option('--from <X,Y,Z>', "the player's origin, or spawn:N (default: the first spawn point)", point)
    .option('--to <X,Y,Z>', 'the target, or spawn:N', point)
    .option('--via <X,Y,Z>', 'a waypoint to pass first (repeatable)', (text, earlier: Point[] = []) => [
      ...earlier,
      point(text),
    ])
    .option('--radius <units>', 'how near counts (default: 32)', numberIn(1, 4096))
    .option('--improve <run>', 'beat this run, on its world and from its start; to its end unless --to is given')
    .option('--work <ticks>', 'budget of simulated ticks, such as 5e7 (default: up to 1.5e7)', wholeNumberIn(1, 1e15))
    .option('--seconds <s>', 'budget of time', numberIn(0.001, 1e6))
    .option('--seed <n>', 'another seed tries other moves (default: 1)', wholeNumberIn(0, 2 ** 32 - 1))
    .addOption(threadsOption('for a long search'))
    .addHelpText('after', '\nCtrl+C ends the search, and writes and reports its best so far.')
    .examples({
      'solve route --game cpm --to 4096,0,24 --out dash.jsonl': 'over flat ground',
      'solve route --world oa_dm1.bsp --from spawn:1 --to spawn:4': 'across a map',
      'solve route --improve mine.jsonl --seconds 60 --out faster.jsonl': 'beat a run of your own',
    })
    .action(async (options, command: Command) => {
      const isGameChosen = command.getOptionValueSource('game') !== 'default';
      await (await import('../../actions/solve/route.ts')).route(options, isGameChosen);
    });
}
