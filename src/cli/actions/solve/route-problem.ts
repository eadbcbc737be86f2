// From the options of `solve route` to the problem that they state.

import { usageCheck as check } from '../../../check.ts';
import type { World } from '../../../collision/world.ts';
import { findGame } from '../../../games/index.ts';
import { freeStart } from '../../../level/index.ts';
import { restingHeight, type State } from '../../../level/state.ts';
import type { Triple } from '../../../math/vec3.ts';
import type { Game } from '../../../movement/game.ts';
import { fileOfWorld, loadMap, loadWorld } from '../../../node/world.ts';
import { count } from '../../../report/numbers.ts';
import { Replay } from '../../../run/replay.ts';
import type { Run } from '../../../run/run.ts';
import type { RouteProblem } from '../../../solver/route/problem.ts';
import { tuneGame } from '../../game.ts';
import type { Point, SolveOptions } from '../../solve-commands.ts';
import { warn } from '../../terminal.ts';

export interface ProblemOptions extends SolveOptions {
  /** Whether `--game` was given, and so overrides the game of a run to improve. */
  readonly isGameChosen: boolean;
  readonly world?: string;
  readonly triggers?: boolean;
  readonly from?: Point;
  readonly to?: Point;
  readonly via?: readonly Point[];
  readonly radius?: number;
  readonly improve?: string;
}

/** The files that were read are added to `inputs`. */
export async function problemOf(options: ProblemOptions, inputs: string[]): Promise<RouteProblem> {
  const { from, to, via = [], radius, improve } = options;
  if (to === undefined && improve === undefined) check.refuse('give a target with --to X,Y,Z, or a run with --improve');
  if (from !== undefined && improve !== undefined)
    check.refuse('--from cannot go with --improve: the run has its own start');
  if (options.triggers !== undefined && options.world === undefined)
    check.refuse(`--${options.triggers ? '' : 'no-'}triggers needs a map, from --world`);

  const chosen = findGame(options.game);
  const load = options.triggers === false ? loadWorld : loadMap;
  const given = options.world === undefined ? undefined : await load(options.world, { warn });
  let run: Run | undefined;
  if (improve !== undefined) {
    const { loadRun } = await import('../../../node/run.ts');
    run = await loadRun(improve, { game: options.isGameChosen ? chosen : undefined, world: given, warn });
    inputs.push(improve === '-' ? '/dev/stdin' : improve);
  }
  const world = run?.world ?? given ?? (await loadWorld('flat'));
  const game = await tuneGame(run?.game ?? chosen, options, inputs);
  const file = fileOfWorld(world);
  if (file !== undefined) inputs.push(file.path);

  const originOf = (point: Point): Triple => (typeof point === 'number' ? spawn(game, world, point).origin : point);
  const home = world.spawns.length > 0 ? 1 : [0, 0, restingHeight(game)];
  return {
    game,
    world,
    from: run?.start ?? originOf(from ?? home),
    to: to === undefined ? endOf({ ...(run as Run), game }) : originOf(to),
    via: via.map(originOf),
    radius,
    improve: run?.commands,
  };
}

function spawn(game: Game, world: World, number: number): State {
  const point = world.spawns[number - 1];
  if (point === undefined)
    check.refuse(`there is no spawn:${number}; the world has ${count(world.spawns.length, 'spawn point')}`);
  return freeStart(game, world, point);
}

function endOf(run: Run): Triple {
  const replay = new Replay(run);
  for (const frame of run.frames) replay.play(frame);
  return replay.player.origin;
}
