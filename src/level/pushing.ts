import { Nearby } from '../collision/caches/nearby.ts';
import type { CompoundCollider } from '../collision/compound/collider.ts';
import { ANY_CONTENTS } from '../collision/contents.ts';
import { NO_ENTITY, Trace } from '../collision/trace.ts';
import { Scalar } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import { add, addScaled, copy, dot, equal, subtract, vec3 } from '../math/vec3.ts';
import type { Mover } from './entity.ts';
import { moveToFreeSpot } from './free-spot.ts';
import type { LevelSim } from './sim.ts';

/** Covers a look at the ground, and the shoves of one tick by any mover that is not absurdly fast. */
const REACH = 96;
const MAX_SLIDES = 3;
const OVERCLIP = 1.001;

/** What movers do to one player as they move: they carry whoever stands on them, and push whoever is in their way. */
export class Pusher {
  private readonly sim: LevelSim;
  private readonly movers: readonly Mover[];
  private readonly nearby: Nearby | undefined;
  /** Against one mover, in its own coordinates. */
  private readonly local: Trace;
  private readonly start: Vec3 = vec3();
  private readonly shift: Vec3 = vec3();
  private readonly factor: Scalar = new Scalar();

  constructor(sim: LevelSim) {
    const { entities, collider } = sim.level;
    this.sim = sim;
    this.movers = entities.movers;
    this.nearby = this.movers.length > 0 ? new Nearby((collider as CompoundCollider).ranges) : undefined;
    this.local = new Trace(sim.player.game.sweepRule);
  }

  /** Brings the movers to the player's new tick. Returns false if that leaves the player no room. */
  moveMovers(): boolean {
    const { nearby, sim } = this;
    if (nearby === undefined) return true;
    const { origin, trace, hull } = sim.player;
    for (let axis = 0; axis < 3; axis++) {
      nearby.box[axis] = origin[axis] + hull.mins[axis] - REACH;
      nearby.box[3 + axis] = origin[axis] + hull.maxs[axis] + REACH;
    }
    nearby.cover(ANY_CONTENTS);
    const { ids, count } = nearby.close;
    if (count === 0) return true;

    trace.hull = sim.walls.hull = this.local.hull = hull;
    copy(this.start, origin);
    if (sim.player.onGround) this.carry();
    for (let at = 0; at < count; at++) this.push(ids[at]);
    // A player who is stuck in the world itself is no mover's doing.
    if (trace.fitsAt(origin) || !sim.walls.fitsAt(origin)) return true;
    sim.events.crushed = true;
    return moveToFreeSpot(trace, sim.walls, origin);
  }

  private carry(): void {
    const { sim, shift } = this;
    const { trace, origin, game } = sim.player;
    sim.lag = 1;
    copy(trace.from, origin);
    copy(trace.to, origin);
    trace.to[2] -= game.hover + game.gap;
    trace.sweep();
    const carrier = trace.entity;
    if (carrier !== NO_ENTITY) copy(shift, sim.poseOf(carrier).origin);
    sim.lag = 0;
    if (carrier === NO_ENTITY) return;
    sim.events.platform = sim.level.platforms[carrier];
    subtract(shift, sim.poseOf(carrier).origin, shift);
    this.shove();
  }

  /** As the mover sees it, the player comes at it. Whatever it stops of that move, it pushes them by. */
  private push(mover: number): void {
    const { sim, local } = this;
    sim.lag = 1;
    subtract(local.from, this.start, sim.poseOf(mover).origin);
    sim.lag = 0;
    subtract(local.to, sim.player.origin, sim.poseOf(mover).origin);
    if (equal(local.from, local.to)) return;
    local.attach(this.movers[mover].part.collider).sweep();
    if (local.fraction === 1 || local.startSolid) return;
    subtract(this.shift, local.position, local.to);
    this.shove();
  }

  /** Moves the player by `shift`, sliding along the world. */
  private shove(): void {
    const { shift, factor } = this;
    const { walls } = this.sim;
    const { origin } = this.sim.player;
    for (let slide = 0; slide < MAX_SLIDES; slide++) {
      copy(walls.from, origin);
      add(walls.to, origin, shift);
      walls.sweep();
      if (walls.startSolid) return;
      copy(origin, walls.position);
      if (walls.fraction === 1) return;
      subtract(shift, walls.to, origin);
      factor.value = -OVERCLIP * dot(shift, walls.normal).value;
      addScaled(shift, shift, walls.normal, factor);
    }
  }
}
