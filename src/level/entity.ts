import type { BrushSolids } from '../collision/brush/solids.ts';
import type { Part } from '../collision/compound/collider.ts';
import type { Pose } from '../collision/compound/pose.ts';
import type { ScalarRef } from '../math/scalar.ts';
import type { EntityLayout, EntityState } from '../movement/entity-state.ts';
import type { Game } from '../movement/game.ts';
import type { LevelSim } from './sim.ts';
import type { TriggerIndex } from './trigger-index.ts';

/**
 * Something in a level. It never changes: what it must remember goes into numbers that it gets from the level's
 * `EntityLayout` when it is made, and finds in `sim.player.entities`. Each kind is one file in `entities/`.
 */
export interface Entity {
  /** Runs in every tick, after the player's move. */
  think?(sim: LevelSim): void;
  /** Runs when another entity fires it. */
  use?(sim: LevelSim): void;
}

/** An entity with a volume that the player passes through. */
export interface Touchable extends Entity {
  readonly shape: BrushSolids;
  /** Runs at each place where the player's box meets the volume. */
  touch(sim: LevelSim, isEntering: boolean): void;
  leave(sim: LevelSim): void;
}

/** An entity that blocks the player, as a part of the level's compound. */
export interface Mover extends Entity {
  readonly part: Part;
  /** Where it is for a player who has had so many ticks. The pose is good until the next call. */
  poseAt(game: Game, ticks: ScalarRef, state: EntityState): Pose;
}

/** A level's entities, by what they can do. */
export interface Entities {
  readonly layout: EntityLayout;
  readonly thinkers: readonly Entity[];
  readonly triggers: TriggerIndex;
  readonly movers: readonly Mover[];
  /** Is used on a player who is crushed. */
  readonly respawn: Entity;
}
