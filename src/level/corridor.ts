import { Nearby } from '../collision/nearby.ts';
import type { Trace } from '../collision/trace.ts';
import { Contents, type World } from '../collision/world.ts';

const BLOCKING = Contents.blocking;
/** More than any family's sweep looks beyond its box. */
const MARGIN = 2;
/** Stands in for no movement along an axis, which would give 0 times infinity. */
const TINY = 1e-30;
/** In a smaller world, listing the whole path costs less than sweeping twice. */
const MANY_SOLIDS = 20_000;
const FIRST_LENGTH = 256;
const GROWTH = 4;

/** Lists the solids along a sweep's path. A player's own list covers its bounds, which for a long ray are the level. */
class Corridor extends Nearby {
  /** The share of the path that is listed. */
  share = 0.5;
  private readonly trace: Trace;
  /** By axis: the box's highest and lowest sides at the start, and the reciprocal of its move. */
  private readonly path: Float64Array = new Float64Array(9);

  constructor(trace: Trace) {
    super();
    this.trace = trace;
  }

  override cover(world: World): void {
    const { path, blocking } = this;
    const { from, to, hull } = this.trace;
    for (let axis = 0; axis < 3; axis++) {
      path[3 * axis] = from[axis] + hull.maxs[axis] + MARGIN;
      path[3 * axis + 1] = from[axis] + hull.mins[axis] - MARGIN;
      path[3 * axis + 2] = 1 / (to[axis] - from[axis] || TINY);
    }
    const { bounds, skip, firstItem, items } = world.index;
    blocking.count = 0;
    for (let node = 0; node < skip.length; ) {
      if (!this.crosses(bounds, 6 * node)) {
        node = skip[node];
        continue;
      }
      for (let at = firstItem[node]; at < firstItem[node + 1]; at++) {
        const solid = items[at];
        if (world.contents[solid] & BLOCKING && this.crosses(world.bounds, 6 * solid)) blocking.add(solid);
      }
      node++;
    }
    blocking.sort();
  }

  private crosses(boxes: Float32Array, at: number): boolean {
    const { path } = this;
    let enter = 0;
    let leave = this.share;
    for (let axis = 0; axis < 3; axis++) {
      const low = (boxes[at + axis] - path[3 * axis]) * path[3 * axis + 2];
      const high = (boxes[at + 3 + axis] - path[3 * axis + 1]) * path[3 * axis + 2];
      const first = low < high ? low : high;
      const last = low < high ? high : low;
      if (first > enter) enter = first;
      if (last < leave) leave = last;
      if (enter > leave) return false;
    }
    return true;
  }
}

/** Makes a game's trace fit for long sweeps. Most end early, so it tries the start of the path first. */
export function forLongSweeps(trace: Trace): Trace {
  const corridor = new Corridor(trace);
  const sweep = trace.sweep.bind(trace);
  (trace as { nearby: Nearby }).nearby = corridor;
  trace.sweep = () => {
    const { from, to, world } = trace;
    const length = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) + Math.abs(to[2] - from[2]);
    corridor.share = world.contents.length > MANY_SOLIDS && length > FIRST_LENGTH ? FIRST_LENGTH / length : 1;
    sweep();
    while (trace.fraction > corridor.share) {
      corridor.share = Math.min(1, trace.fraction, GROWTH * corridor.share);
      sweep();
    }
  };
  return trace;
}
