import { MAX_COORDINATE } from '../collision/brush-world.ts';
import { type Hull, POINT } from '../collision/hull.ts';
import type { Trace } from '../collision/trace.ts';
import type { Spawn, World } from '../collision/world.ts';
import { quote, WishdirError } from '../errors.ts';
import { type Triple, type Vec3, vec3 } from '../math/vec3.ts';
import type { Game } from '../movement/game.ts';
import { forLongSweeps } from './corridor.ts';
import type { Platform } from './data.ts';
import { moveToFreeSpot } from './free-spot.ts';
import { isLevel } from './is-level.ts';
import { Scene } from './scene.ts';
import { type State, startAt } from './state.ts';
import { checkWorld } from './step.ts';

/** Where a sweep stopped. A query fills the same object anew each time. */
export type Hit = Readonly<Pick<Trace, 'fraction' | 'position' | 'normal' | 'startSolid'>>;

/** Rays and boxes through a world or level, by a game's own sweep. Make one and keep it: asking allocates nothing. */
export class Query {
  /** The tick at which platforms are met: a player's `ticks`. */
  ticks = 0;
  private readonly game: Game;
  private readonly scene: Scene;
  private readonly tickMsec: number = 0;

  constructor(game: Game, world: World) {
    checkWorld(world, 'a query');
    const level = isLevel(world) ? world : undefined;
    this.game = game;
    this.tickMsec = level?.tickMsec ?? game.tickMsec;
    this.scene = new Scene(level?.world ?? world, level?.movers ?? [], () => forLongSweeps(game.newTrace()));
  }

  /** The platform that the last sweep stopped at, if it was one. */
  get platform(): Platform | null {
    return this.scene.struck?.platform ?? null;
  }

  ray(from: Triple, to: Triple): Hit {
    return this.box(from, to, POINT);
  }

  /** Sweeps a hull, by default a standing player's, from one origin to another. */
  box(from: Triple, to: Triple, hull: Hull = this.game.standingHull): Hit {
    const scene = this.prepare(hull);
    setPoint(scene.from, from);
    setPoint(scene.to, to);
    scene.sweep();
    return scene;
  }

  fits(origin: Triple, hull?: Hull): boolean {
    return !this.box(origin, origin, hull).startSolid;
  }

  /** The origin itself if the hull fits there, or else the nearest found that is not behind a wall, if any is. */
  freeSpot(origin: Triple, hull: Hull = this.game.standingHull): number[] | undefined {
    const spot = vec3();
    setPoint(spot, origin);
    return moveToFreeSpot(this.prepare(hull), spot) ? [...spot] : undefined;
  }

  private prepare(hull: Hull): Scene {
    const { scene, ticks } = this;
    if (!Number.isFinite(ticks)) throw new WishdirError('bad-usage', `a query's "ticks" cannot be ${quote(ticks)}`);
    scene.time.value = ticks * this.tickMsec;
    scene.hull = hull;
    return scene;
  }
}

function setPoint(out: Vec3, given: Triple): void {
  const isSound =
    given?.length === 3 && Math.abs(given[0]) + Math.abs(given[1]) + Math.abs(given[2]) <= 3 * MAX_COORDINATE;
  if (!isSound) throw new WishdirError('bad-usage', `a point must be three numbers within ±${MAX_COORDINATE}`);
  out[0] = given[0];
  out[1] = given[1];
  out[2] = given[2];
}

/** Like `startAt`, but sure to have room: moved aside if the game's hull does not fit, and failing that, crouched. */
export function freeStart(game: Game, world: World, spawn: Spawn = checkWorld(world, 'freeStart').spawns[0]): State {
  if (spawn === undefined) throw new WishdirError('bad-world', 'the world has no spawn; pass one to freeStart');
  const query = new Query(game, world);
  const start = startAt(game, spawn);
  const standing = query.freeSpot(start.origin);
  if (standing !== undefined) return { ...start, origin: standing };
  const crouched = query.freeSpot(start.origin, game.crouchedHull);
  if (crouched !== undefined) return { ...start, origin: crouched, crouched: true };
  throw new WishdirError('bad-world', `a ${game.name} player has no room near ${spawn.origin.join(', ')}`);
}
