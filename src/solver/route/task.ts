// The jobs of a route search, which any thread can do.

import type { World } from '../../collision/world.ts';
import type { Game } from '../../movement/game.ts';
import type { Task } from '../scheduler.ts';
import { type Approach, findExits, type PlaceExits } from './exits.ts';
import { Follower } from './follower.ts';
import type { Goal } from './goal.ts';
import type { Guide } from './guide.ts';
import { MovePlayer, type Snapshot } from './move-player.ts';
import { type Pass, PassSearch, type Route } from './pass.ts';

export interface Params {
  readonly goal: Goal;
  readonly start: Snapshot;
}

/** What every job of one search shares. */
export interface RouteSetup {
  readonly game: Game;
  readonly world: World;
  readonly params: Params;
}

export type Job =
  | { readonly approaches: readonly Approach[]; readonly thorough: boolean }
  | { readonly guide: Guide; readonly pass: Pass };

export interface Result {
  readonly work: number;
  /** One for each place that was asked for. */
  readonly found: PlaceExits[];
  /** What a pass found. */
  readonly route?: Route;
}

export const task: Task<Params, Job, Result> = {
  module: 'route/task',
  prepare({ games: [game], worlds: [world], params: { goal, start } }) {
    const sim = new MovePlayer(game, world, goal);
    return function* (job) {
      const found: PlaceExits[] = [];
      sim.work = 0;
      if ('approaches' in job) {
        for (const approach of job.approaches) {
          found.push(findExits(sim, goal, approach, job.thorough));
          yield;
        }
        return { found, work: sim.work };
      }
      sim.load(start);
      const route = yield* new PassSearch(sim, new Follower(game, world, job.guide), job.pass).search();
      return { found, route, work: sim.work };
    };
  },
};
