import type { World } from '../collision/world.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Command } from '../movement/command.ts';
import type { TickEvents } from '../movement/events.ts';
import type { Game } from '../movement/game.ts';
import type { Player } from '../movement/player.ts';
import { type Push, pushNothing } from '../movement/push.ts';
import { copyPlayer, createPlayer } from './state.ts';
import { step } from './step.ts';

/** Tries commands on a copy of a player, with all of their level's state. It allocates nothing after it is made. */
export class Lookahead {
  /** The copy. The next `load` or `tryCommand` overwrites it. */
  readonly player: Player;
  // The copy's own parts. Each engine family has its own class of player, so V8 reads them faster from here.
  readonly origin: Vec3;
  readonly velocity: Vec3;
  /** The velocity before it was rounded; in a game that does not round, the velocity itself. */
  readonly unsnapped: Vec3;
  readonly push: Push;
  readonly events: TickEvents;

  constructor(game: Game) {
    const player = createPlayer(game);
    this.player = player;
    this.origin = player.origin;
    this.velocity = player.velocity;
    this.unsnapped = game.snap === 'none' ? player.velocity : player.unsnapped;
    this.push = player.push;
    this.events = player.events;
  }

  /** The copy, one command after `from`. */
  tryCommand(from: Player, command: Command, world: World): Player {
    this.load(from);
    return this.advance(command, world);
  }

  /** Copies a player, so that the copy can be changed before `advance`. */
  load(from: Player): Player {
    copyPlayer(this.player, from);
    return this.player;
  }

  /** Steps the copy on from where it is. */
  advance(command: Command, world: World): Player {
    const { player, push } = this;
    // A tick in which the keys do nothing, as in a water jump, would otherwise show the push of an earlier try.
    pushNothing(this.velocity, push);
    step(player, command, world);
    return player;
  }
}
