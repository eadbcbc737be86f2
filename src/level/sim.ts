import type { Tracer } from '../collision/collider.ts';
import type { CompoundCollider, Poses } from '../collision/compound/collider.ts';
import type { Pose } from '../collision/compound/pose.ts';
import { Trace } from '../collision/trace.ts';
import { Scalar } from '../math/scalar.ts';
import { copy, type Vec3, vec3 } from '../math/vec3.ts';
import { entityValues } from '../movement/entity-state.ts';
import type { Player } from '../movement/player.ts';
import type { Entities } from './entity.ts';
import { LevelEvents } from './events.ts';
import type { Level } from './level.ts';
import { Pusher } from './pushing.ts';
import { movePlayer } from './step.ts';
import { Touched } from './trigger-index.ts';

/** Bounds the work of a tick. It is enough for 200,000 units/s at 125 Hz. */
const MAX_SAMPLES = 64;

/** Runs one player's ticks on one level. It holds only scratch space and caches: all state is the player's. */
export class LevelSim implements Poses {
  readonly player: Player;
  readonly level: Level;
  readonly events: LevelEvents = new LevelEvents();
  /** Meets the world, and the movers where they are for this player. */
  readonly tracer: Tracer;
  /** Meets the world alone. */
  readonly worldTrace: Trace;
  /** The triggers at the place that is being tested. */
  touched: Touched = new Touched();
  /** Movers are met where they were this many ticks ago. */
  ticksAgo = 0;
  private touchedBefore: Touched = new Touched();
  private readonly entities: Entities;
  private readonly pusher: Pusher;
  private readonly ticks: Scalar = new Scalar();
  private readonly start: Vec3 = vec3();
  private readonly end: Vec3 = vec3();

  constructor(player: Player, level: Level) {
    const rule = player.game.sweepRule;
    const { collider, entities } = level;
    this.player = player;
    this.level = level;
    this.entities = entities;
    this.tracer =
      entities.movers.length > 0 ? (collider as CompoundCollider).newTracer(rule, this) : collider.newTracer(rule);
    this.worldTrace = new Trace(rule).attach(level.world.collider);
    this.pusher = new Pusher(this);
  }

  poseOf(mover: number): Pose {
    this.ticks.value = this.player.ticks - this.ticksAgo;
    return this.entities.movers[mover].poseAt(this.player.game, this.ticks, this.player.entities);
  }

  /** The player moves among movers at rest, then the movers move, and then the triggers act. */
  tick(): void {
    const { player, events } = this;
    const { layout, thinkers, respawn } = this.entities;
    // On entering a level, each entity that it also has keeps its numbers.
    if (player.entities.layout !== layout) player.entities.load(entityValues(player.entities), layout);
    copy(this.start, player.origin);
    movePlayer(player);
    events.reset();
    if (player.progress.running) player.progress.timeMs += player.input.msec;
    for (let at = 0; at < thinkers.length; at++) thinkers[at].think?.(this);
    if (this.pusher.moveMovers()) this.touchAlongMove();
    else respawn.use?.(this);
  }

  /** Quake 3 tests only where a move ends. So do we, unless the move is long enough to step over a thin trigger. */
  private touchAlongMove(): void {
    const { player, start, end, events } = this;
    const { progress, game, hull } = player;
    if (progress.begun) {
      this.entities.triggers.find(this.touched, progress.low ? game.crouchedHull : game.standingHull, progress.origin);
    } else {
      this.touched.forget();
    }
    progress.begun = true;
    progress.low = hull !== game.standingHull;
    copy(end, player.origin);
    let samples = 1;
    for (let axis = 0; axis < 3; axis++) {
      const lengths = Math.abs(end[axis] - start[axis]) / (2 * hull.half[axis]);
      if (lengths > samples) samples = Math.ceil(Math.min(lengths, MAX_SAMPLES)) | 0;
    }
    for (let left = samples - 1; left >= 0 && !events.teleported; left--) {
      for (let axis = 0; axis < 3; axis++) {
        progress.origin[axis] = end[axis] + ((start[axis] - end[axis]) * left) / samples;
      }
      this.touch();
    }
  }

  /** Acts on the triggers at `progress.origin`. All of them do, even after one has teleported the player. */
  private touch(): void {
    const { player, events, touched: before, touchedBefore: now } = this;
    const { triggers } = this.entities;
    this.touched = now;
    this.touchedBefore = before;
    triggers.find(now, player.hull, player.progress.origin);
    for (let at = 0; at < before.count; at++) if (!now.has(before.ids[at])) triggers.list[before.ids[at]].leave(this);
    for (let at = 0; at < now.count && !events.respawned; at++) {
      triggers.list[now.ids[at]].touch(this, !before.has(now.ids[at]));
    }
  }
}
