import type { World } from '../collision/world.ts';
import { WishdirError } from '../errors.ts';
import type { Command } from '../movement/command.ts';
import type { Player } from '../movement/player.ts';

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
