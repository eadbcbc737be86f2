// What the limits on one tick allow over many.

import { hypot } from '../../math/functions.ts';
import type { SpeedLimit } from '../limit.ts';
import type { Problem } from './problem.ts';

/** Adding a move to a float32 origin errs by less than this share of it. */
const ORIGIN_ERROR = 1 / (1 << 23);
/** Speeds are rounded up to one of this many to a unit before their future is looked up. */
const SPEEDS_A_UNIT = 2;
const HALVINGS = 30;

/** No player ends with more speed. */
export function speedBound({ medium, ticks, x, y }: Problem, limit: SpeedLimit): number {
  let speed = hypot(x, y);
  for (let tick = 0; tick < ticks; tick++) speed = limit.after(medium, speed);
  return speed;
}

/** For each tick, a speed below which a player can no longer end with `goal`. */
export function speedFloors({ medium, ticks }: Problem, limit: SpeedLimit, goal: number): Float64Array {
  const floors = new Float64Array(ticks + 1);
  floors[ticks] = goal;
  for (let tick = ticks; tick > 0 && limit.after(medium, 0) < floors[tick]; tick--) {
    let [low, high] = [0, 2 * floors[tick]];
    for (let left = HALVINGS; left > 0; left--) {
      const middle = (low + high) / 2;
      if (limit.after(medium, middle) < floors[tick]) low = middle;
      else high = middle;
    }
    floors[tick - 1] = low;
  }
  return floors;
}

/** Bounds on the distance along +x that is still to come. Each tick's is limited by speed, and by how fast x can grow. */
export class DistanceBound {
  /** What the rounding of the origin can add over the whole problem. */
  readonly slack: number;
  private readonly problem: Problem;
  private readonly limit: SpeedLimit;
  private readonly horizon: number;
  private readonly seconds: number;
  /** The most that a tick adds to the velocity's x. */
  private readonly growth: number;
  /** The velocity's x counts as no less than this, where friction or a clamp may bring it towards zero. */
  private readonly lowestX: number;
  /** By speed: the furthest move in no ticks, in one, and so on. */
  private readonly distances: Map<number, Float64Array> = new Map();

  /** It looks no more than `horizon` ticks ahead. */
  constructor(problem: Problem, limit: SpeedLimit, horizon: number) {
    const steps = limit.limits[problem.medium];
    const rounding = { nearest: 0.5, truncate: 1, none: 0 }[problem.game.snap];
    this.problem = problem;
    this.limit = limit;
    this.horizon = horizon;
    this.seconds = steps.reduce((sum, step) => sum + step.seconds, 0);
    const fastest = Math.max(hypot(problem.x, problem.y), speedBound(problem, limit));
    this.growth = steps.reduce(
      (sum, step) => sum + step.reach + rounding + 8 * ORIGIN_ERROR * (fastest + step.reach),
      0,
    );
    const coasts = problem.medium === 'air' && steps[0].pushes !== undefined && hypot(problem.x, problem.y) >= 1;
    this.lowestX = coasts && steps.length === 1 && rounding > 0 ? Number.NEGATIVE_INFINITY : 0;
    this.slack = problem.ticks * steps.length * ORIGIN_ERROR * ((problem.ticks + 1) * this.seconds * (fastest + 1));
  }

  /** The bound on the whole problem. */
  get bound(): number {
    const { x, y, ticks } = this.problem;
    const way = this.wayFrom(hypot(x, y), ticks);
    let least = way[ticks];
    for (let growthTicks = 1; growthTicks <= ticks; growthTicks++)
      least = Math.min(least, this.mixed(way, x, growthTicks, ticks));
    return least + this.slack;
  }

  /** The table of ways for a velocity, to hand to `ahead`. */
  distancesOf(x: number, y: number): Float64Array {
    const key = Math.ceil(hypot(x, y) * SPEEDS_A_UNIT);
    let way = this.distances.get(key);
    if (way === undefined) {
      way = this.wayFrom(key / SPEEDS_A_UNIT, this.horizon);
      this.distances.set(key, way);
    }
    return way;
  }

  get bytes(): number {
    return this.distances.size * this.horizon * Float64Array.BYTES_PER_ELEMENT;
  }

  /** For how many ticks the growth of x is the tighter limit. Any count is sound in `ahead`, and this one is best. */
  growthTicks(way: Float64Array, x: number): number {
    let ticks = 0;
    while (ticks < this.horizon && this.mixed(way, x, ticks + 1, ticks + 1) < this.mixed(way, x, ticks, ticks + 1)) {
      ticks++;
    }
    return ticks;
  }

  ahead(way: Float64Array, x: number, growthTicks: number, ticks: number): number {
    const counted = Math.min(ticks, this.horizon);
    return this.mixed(way, x, Math.min(growthTicks, counted), counted);
  }

  /** The first `turning` ticks by the growth of x, and the rest by speed. */
  private mixed(way: Float64Array, x: number, growthTicks: number, ticks: number): number {
    if (growthTicks === 0) return way[ticks];
    const meanX = Math.max(x, this.lowestX) + (this.growth * (growthTicks + 1)) / 2;
    return growthTicks * meanX * this.seconds + way[ticks] - way[growthTicks];
  }

  private wayFrom(start: number, ticks: number): Float64Array {
    const { medium } = this.problem;
    const way = new Float64Array(ticks + 1);
    for (let tick = 1, speed = start; tick <= ticks; tick++) {
      way[tick] = way[tick - 1] + this.limit.stride(medium, speed);
      speed = this.limit.after(medium, speed);
    }
    return way;
  }
}
