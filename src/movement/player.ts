import { WishdirError } from '../errors.ts';
import { copy, type Vec3, vec3 } from '../math/vec3.ts';
import type { Hull } from '../world/hull.ts';
import type { Trace } from '../world/trace.ts';
import type { World } from '../world/world.ts';
import { type Command, type Input, inputFor } from './command.ts';
import { TickEvents } from './events.ts';
import type { Game } from './game.ts';
import { Progress } from './progress.ts';
import { Push } from './push.ts';

/**
 * What a game remembers between ticks beyond the fields of `Player`: timers, held buttons and the like.
 * Its own fields are numbers, booleans, vectors or objects of those, named as in a run file's `extra`.
 * Reading and saving go by those fields, so it must have no others.
 */
export interface Hidden {
  copy(source: this): void;
}

/** One player's state, and the scratch space of their ticks. Each engine family has its own kind. */
export abstract class Player {
  readonly game: Game;
  /** The game's own origin: 24 units above the feet in Quake games, at the feet in Source. z is up. */
  readonly origin: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  onGround = false;
  crouched = false;
  /** 0 dry, 1 feet wet, 2 waist deep, 3 under. */
  waterLevel = 0;
  /** Of the eyes above the origin. */
  eyeHeight = 0;
  /** How many commands have been run. */
  ticks = 0;
  abstract readonly hidden: Hidden;
  /** On a level: the timer, and what was last touched. */
  readonly progress: Progress = new Progress();

  // These four describe the last step. No later tick depends on them, and they are not copied or saved.
  readonly input: Input;
  readonly events: TickEvents = new TickEvents();
  readonly push: Push = new Push();
  /** The velocity just before it was rounded. Only games that snap set it. */
  readonly unsnapped: Vec3 = vec3();

  abstract readonly trace: Trace;

  constructor(game: Game) {
    this.game = game;
    this.input = inputFor(game);
  }

  /** The box that the player fills now. */
  get hull(): Hull {
    return this.crouched ? this.game.crouchedHull : this.game.standingHull;
  }

  /** Runs `input` in `trace.world`. Users call `step`. */
  abstract tick(): void;

  /** Brings what follows from the stance in line with a newly set `crouched`. `createPlayer` calls it. */
  abstract takeStance(): void;

  /** Loosens the ground's grip for whole milliseconds, in games that do. A timer that runs is kept unless `anew`. */
  stagger(_msec: number, _anew: boolean): void {}
}

/** A world with more to it than solids, which runs the tick itself: a level. */
export interface Layer extends World {
  step(player: Player, command: Command): void;
}

/** Moves a player by one command. It allocates nothing, and changes nothing if it throws. */
export function step(player: Player, command: Command, world: World): void {
  const { origin, velocity, trace } = player;
  // Users may write to these arrays, and one NaN would spread to everything.
  if (!Number.isFinite(origin[0] + origin[1] + origin[2] + velocity[0] + velocity[1] + velocity[2])) {
    throw new WishdirError('bad-state', "the player's origin or velocity is not finite");
  }
  if (world !== trace.world) {
    // A trace is only ever given the world under a level, so a plain world pays nothing for this.
    if ('step' in checkWorld(world)) {
      (world as Layer).step(player, command);
      return;
    }
    trace.world = world;
  }
  player.input.read(command);
  player.events.reset();
  player.tick();
  player.ticks++;
}

export function checkWorld(world: World, user = 'step'): World {
  // A mesh that was cloned, as by postMessage, has lost its methods.
  if (world?.index === undefined || (world.mesh !== null && world.mesh.sweep === undefined)) {
    throw new WishdirError('bad-world', `${user} needs a built world, such as brushWorld or openWorld returns`);
  }
  return world;
}

/** Makes `target` carry on exactly as `source` would, without allocating. Both must play the same game. */
export function copyPlayer(target: Player, source: Player): void {
  if (target.game !== source.game && target.game.name !== source.game.name) {
    throw new WishdirError('bad-usage', `cannot copy a ${source.game.name} player into a ${target.game.name} player`);
  }
  copy(target.origin, source.origin);
  copy(target.velocity, source.velocity);
  target.onGround = source.onGround;
  target.crouched = source.crouched;
  target.waterLevel = source.waterLevel;
  target.eyeHeight = source.eyeHeight;
  target.ticks = source.ticks;
  target.hidden.copy(source.hidden);
  target.progress.copy(source.progress);
}
