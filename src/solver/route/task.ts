// The jobs of a route search, which any thread can do.

import type { World } from '../../collision/world.ts';
import type { Game } from '../../movement/game.ts';
import type { Task } from '../scheduler.ts';
import { Beam, type Pass, type Route } from './beam.ts';
import { Follower } from './follower.ts';
import type { Goal } from './goal.ts';
import type { Guide } from './guide.ts';
import { type Moment, Runner } from './runner.ts';
import { type Errand, type Sighting, scout } from './scout.ts';

export interface Params {
  readonly goal: Goal;
  readonly start: Moment;
}

/** A route's one game and world, with its params. */
export interface Setting {
  readonly game: Game;
  readonly world: World;
  readonly params: Params;
}

export type Job =
  { readonly errands: readonly Errand[]; readonly thorough: boolean } | { readonly guide: Guide; readonly pass: Pass };

export interface Result {
  readonly work: number;
  /** One for each errand. */
  readonly sightings: Sighting[];
  /** What a pass found. */
  readonly route?: Route;
}

export const task: Task<Params, Job, Result> = {
  module: 'route/task',
  prepare({ games: [game], worlds: [world], params: { goal, start } }) {
    const runner = new Runner(game, world, goal);
    return function* (job) {
      const sightings: Sighting[] = [];
      runner.work = 0;
      if ('errands' in job) {
        for (const errand of job.errands) {
          sightings.push(scout(runner, goal, errand, job.thorough));
          yield;
        }
        return { sightings, work: runner.work };
      }
      runner.load(start);
      const route = yield* new Beam(runner, new Follower(game, world, job.guide), job.pass).search();
      return { sightings, route, work: runner.work };
    };
  },
};
