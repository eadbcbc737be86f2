import { touches } from '../collision/box-index.ts';
import { Trace } from '../collision/trace.ts';
import type { World } from '../collision/world.ts';
import { Scalar } from '../math/scalar.ts';
import { copy, subtract } from '../math/vec3.ts';
import type { Mover } from './mover.ts';

/** More than any family's sweep looks beyond its box. */
const MARGIN = 2;

/** Sweeps a world and its platforms together, by one game's rule. Each platform is swept in its own coordinates. */
export class Scene extends Trace {
  /** In milliseconds: when the platforms are met. */
  readonly time: Scalar = new Scalar();
  /** The platform that the last sweep hit, if it hit one first. */
  struck: Mover | null = null;
  readonly movers: readonly Mover[];
  /** The game's own sweeps: one for the world, and one for the platforms. */
  readonly fixed: Trace;
  readonly moving: Trace;
  private readonly swept: Float32Array = new Float32Array(6);
  private readonly local: Float32Array = new Float32Array(6);

  constructor(world: World, movers: readonly Mover[], newTrace: () => Trace) {
    super();
    this.world = world;
    this.movers = movers;
    this.fixed = newTrace();
    this.moving = newTrace();
    this.fixed.world = world;
    this.time.value = 0;
  }

  sweep(): void {
    this.answer(this);
  }

  /** Answers the question that any trace holds, in that trace. */
  answer(trace: Trace): void {
    const { fixed, movers, swept } = this;
    const { from, to, hull } = trace;
    fixed.hull = hull;
    fixed.between(from, to);
    takeHit(trace, fixed);
    copy(trace.position, fixed.position);
    trace.startSolid = fixed.startSolid;
    trace.allSolid = fixed.allSolid;
    this.struck = null;

    for (let axis = 0; axis < 3; axis++) {
      swept[axis] = Math.min(from[axis], to[axis]) + hull.mins[axis] - MARGIN;
      swept[3 + axis] = Math.max(from[axis], to[axis]) + hull.maxs[axis] + MARGIN;
    }
    for (let at = 0; at < movers.length; at++) if (this.isWithin(swept, movers[at])) this.meet(trace, movers[at]);
  }

  /** Whether a platform's bounds touch a box now. */
  isWithin(box: Float32Array, mover: Mover): boolean {
    if (!touches(box, mover.range, 0)) return false;
    const { local } = this;
    const offset = mover.at(this.time);
    for (let axis = 0; axis < 3; axis++) {
      local[axis] = box[axis] - offset[axis];
      local[3 + axis] = box[3 + axis] - offset[axis];
    }
    return touches(local, mover.shape.index.bounds, 0);
  }

  private meet(trace: Trace, mover: Mover): void {
    const { moving } = this;
    const offset = mover.at(this.time);
    moving.world = mover.shape;
    moving.hull = trace.hull;
    subtract(moving.from, trace.from, offset);
    subtract(moving.to, trace.to, offset);
    moving.sweep();
    trace.startSolid ||= moving.startSolid;
    trace.allSolid ||= moving.allSolid;
    if (moving.fraction >= trace.fraction) return;
    takeHit(trace, moving);
    // By the distance gone, so that a coordinate that does not change is not rounded.
    for (let axis = 0; axis < 3; axis++) {
      trace.position[axis] = trace.from[axis] + (moving.position[axis] - moving.from[axis]);
    }
    this.struck = mover;
  }
}

function takeHit(target: Trace, source: Trace): void {
  target.fraction = source.fraction;
  target.face = source.face;
  copy(target.normal, source.normal);
}
