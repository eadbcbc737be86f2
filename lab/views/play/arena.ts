// The three kinds of place to play in: a course, a map from a file, and another run's world.

import { freeStart, type Game, games, type Start, type World } from 'wishdir';
import type { Scenery } from '../../scene/scenery.ts';
import type { WorldFile } from '../../scene/world-file.ts';
import type { NamedRun } from '../../shell/shared-runs.ts';
import { courses } from './courses/index.ts';
import type { Venue } from './stored.ts';
import { botRival, type Rival, runRival } from './trail.ts';
import { traitsOf } from './traits.ts';

/** A larger world would add megabytes to every run file. */
const MOST_INLINE_SOLIDS = 10_000;

export interface Arena {
  readonly game: Game;
  readonly title: string;
  readonly about: string;
  readonly scenery: Scenery;
  readonly start: Start;
  readonly yaw: number;
  /** Where its records belong. Changed settings and races have none. */
  readonly venue?: Venue;
  /** A course's bot, or the run to race. */
  readonly rival?: Rival;
  /** The rival sets off with the player's first key, and not at a start line. */
  readonly isRace?: boolean;
  /** The file that a saved run must name, if the world cannot go into the run file. */
  readonly worldPath?: string;
}

/** FNV-1a over the solids' bounds. */
function layoutOf({ bounds }: World): string {
  let hash = 0x811c9dc5;
  for (const value of bounds) hash = Math.imul(hash ^ Math.round(value), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

function placeIn(game: Game, world: World, course: string): Pick<Arena, 'game' | 'start' | 'yaw' | 'venue'> {
  const spawn = world.spawns[0] ?? { origin: [0, 0, 24], yaw: 0 };
  const venue = game === games[game.name] ? { game: game.name, course, layout: layoutOf(world) } : undefined;
  return { game, start: freeStart(game, world, spawn), yaw: spawn.yaw, venue };
}

export function courseArena(game: Game, name: string): Arena {
  const { title, about, build } = courses[name];
  // Changed settings may allow no jump at all, so the stock game sizes the course.
  const course = build(traitsOf(games[game.name]));
  return { ...placeIn(game, course.world, name), title, about, scenery: course, rival: botRival(game, course) };
}

export function mapArena(game: Game, scenery: WorldFile): Arena {
  const { file, map, world } = scenery;
  const title = map ?? file.name.replace(/\.\w+$/, '');
  const fitsInRun = world.tree === null && world.contents.length <= MOST_INLINE_SOLIDS;
  const worldPath = fitsInRun ? undefined : map === undefined ? file.name : `${file.name}#${map}`;
  return { ...placeIn(game, world, `map:${title}`), title, about: `From ${file.name}.`, scenery, worldPath };
}

export function raceArena({ name, run, scenery = { world: run.world } }: NamedRun): Arena {
  const { game, start, commands } = run;
  const rival = runRival(name, run);
  const about = 'The ghost sets off with your first key.';
  return { game, title: name, about, scenery, start, yaw: commands[0]?.yaw ?? 0, rival, isRace: true };
}
