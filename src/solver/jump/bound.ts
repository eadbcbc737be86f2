// How far any jump can go: the fastest take-off, then the most gain in every tick of the longest flight.

import type { Game } from '../../movement/game.ts';
import { fastestPush } from '../../movement/limits.ts';
import { type SpeedLimit, speedLimit, whyNoLimit } from '../limit.ts';
import type { Search } from '../search.ts';
import { type Arc, climbInAir, extremeArcs, ticksAbove } from './flight.ts';
import { findTakeoffs, type Measure, SnappedFlights } from './snapped.ts';

/** The most by which rounding the origin to a float32 adds to a tick's move, within 16,384 units of zero. */
const ORIGIN_ERROR = 1 / 1024;
const MOST_RUN_UP_TICKS = 100_000;
/** A speed that rises by less than this a tick has all but stopped rising. */
const SETTLED = 1e-5;
/** The most by which snapping can make a velocity faster than the move that led to it. */
const SNAP_GAIN = Math.SQRT1_2;
/** Proving a bound closer than this share to a known jump takes more work than it is worth. */
const CLOSE_ENOUGH = 0.002;
/** Covers float32 rounding in a push and in the game's account of it. */
const PUSH_ERROR = 1 + 1 / (1 << 18);

/** Bounds on the jumps of one game after one length of run-up. */
export class JumpBound {
  /** The inputs that the bounds hold for, or why there are none. */
  readonly covers: string;
  private readonly game: Game;
  private readonly search: Search;
  private readonly limit: SpeedLimit | undefined;
  private takeoffSpeed: number | undefined;
  private snapped: SnappedFlights | undefined;

  constructor(game: Game, runup: number, search: Search) {
    this.game = game;
    this.search = search;
    this.limit = speedLimit(game, game.tickMsec, true);
    this.takeoffSpeed = this.limit && fastestTakeoff(this.limit, runup, game.tickMsec / 1000);
    const length = Number.isFinite(runup) ? `of up to ${runup} units` : 'of any length';
    if (this.limit === undefined) this.covers = whyNoLimit(game, true);
    else if (this.takeoffSpeed === undefined) this.covers = 'nothing limits the speed on the ground; give a run-up';
    else {
      this.covers = `one jump after a run-up ${length} on level ground from a standstill; ${this.limit.covers('air')}; any crouching, strafes and turning`;
    }
  }

  /** The most level distance from take-off to the landing point on level ground. `found` is one that was reached. */
  async longJump(found: number): Promise<number | null> {
    const { game } = this;
    const arcs = extremeArcs(game, -game.gap);
    return this.reach(arcs, Math.max(...arcs.map((arc) => landingTicks(game, arc))), 'any way', found);
  }

  /** The widest gap to a ledge at `height`, or 'too high'. `found` is the width of one that was cleared. */
  async gap(height: number, found: number): Promise<number | 'too high' | null> {
    const { game } = this;
    if (this.takeoffSpeed === undefined) return null;
    // A sweep may stop a gap short of an edge, or cut a corner by as much.
    const slack = 2 * game.gap;
    const level = height - climbInAir(game) - slack;
    const arcs = extremeArcs(game, level);
    const times = arcs.flatMap(({ heights }) => ticksAbove(heights, level) ?? []);
    if (height <= game.stepHeight + game.hover + slack) times.push(1);
    if (times.length === 0) return 'too high';
    // The hull holds on to each edge by its very rim.
    const overhang = game.standingHull.maxs[0] - game.standingHull.mins[0] + slack;
    const reach = await this.reach(arcs, Math.max(...times), 'ahead', found - overhang);
    return reach === null ? null : reach + overhang;
  }

  /** One bound is asked for one measure only. */
  private async reach(arcs: readonly Arc[], ticks: number, measure: Measure, found: number): Promise<number | null> {
    const { game, limit, search } = this;
    if (limit === undefined || this.takeoffSpeed === undefined) return null;
    if (game.snap !== 'none' && this.snapped === undefined) {
      const takeoffs = await findTakeoffs(game, limit, this.takeoffSpeed, search);
      this.snapped = takeoffs && new SnappedFlights(game, limit, takeoffs, measure);
      this.takeoffSpeed = takeoffs?.top ?? this.takeoffSpeed;
    }
    const smooth = smoothReach(game, limit, this.takeoffSpeed, arcs, ticks);
    const snapped = (await this.snapped?.reach(ticks, found * (1 + CLOSE_ENOUGH), search)) ?? smooth;
    return Math.min(smooth, snapped) + Math.ceil(ticks) * ORIGIN_ERROR;
  }
}

function smoothReach(game: Game, limit: SpeedLimit, takeoffSpeed: number, arcs: readonly Arc[], ticks: number): number {
  const [{ seconds }] = limit.limits.air;
  const law = game.snap === 'none' ? limit.plainAirPush : undefined;
  let [speed, reach] = [takeoffSpeed, 0];
  for (let tick = 0; tick < ticks; tick++) {
    let [next, stride] = [limit.air(speed), limit.stride('air', speed)];
    if (law !== undefined) {
      // Tiredness and the top of a jump weaken the push. A crouch can shift that by a tick either way.
      const shares = arcs.flatMap(({ vigour }) => vigour.slice(Math.max(0, tick - 1), tick + 2));
      const step = law.step * (shares.length > 0 ? Math.max(...shares) * PUSH_ERROR : 1);
      next = Math.min(next, fastestPush({ ...law, step, brakeStep: step }, speed) * PUSH_ERROR);
      stride = next * seconds;
    }
    reach += stride * Math.min(1, ticks - tick);
    speed = next;
  }
  return reach;
}

/** The latest that an arc's landing point can be, in ticks. That of a hover is up to a tick ahead of the player. */
function landingTicks({ gravity, tickMsec, gap }: Game, { heights, rises }: Arc): number {
  const dt = tickMsec / 1000;
  return heights.reduce((latest, height, tick) => {
    const ticks = height / (((gravity * dt) / 2 - rises[tick]) * dt);
    return ticks >= 0 && ticks <= 2 ? Math.max(latest, tick + ticks) : latest;
  }, ticksAbove(heights, -gap) ?? 0);
}

/** The most speed after a path on the ground of `runup` units, unless nothing limits it. */
function fastestTakeoff(limit: SpeedLimit, runup: number, dt: number): number | undefined {
  // To be faster than the last of a series of limits, a player must have been faster than each one before it.
  const series = (first: number, most: number): { speed: number; ticks: number; path: number } => {
    let [speed, ticks, path] = [first, 0, 0];
    for (let before = 0; ; ticks++) {
      const slowest = limit.limits.ground.length > 1 ? before : speed;
      path += Math.max(0, (slowest - SNAP_GAIN) * dt - ORIGIN_ERROR);
      const next = limit.ground(speed);
      if (path >= runup || ticks === most || next < speed + SETTLED) return { speed, ticks, path };
      [before, speed] = [speed, next];
    }
  };
  const { speed, ticks, path } = series(0, MOST_RUN_UP_TICKS);
  if (path < runup) return [0, 0.01, 0.1, 1].map((more) => speed + more).find((top) => limit.ground(top) <= top);
  if (ticks === 0) return speed;

  // A series that begins within the first tick's reach comes closer to the length of the run-up.
  let [low, high] = [0, limit.ground(0)];
  let least = speed;
  while (high - low > SETTLED) {
    const middle = (low + high) / 2;
    const shorter = series(middle, ticks - 1);
    if (shorter.path < runup) low = middle;
    else [high, least] = [middle, Math.min(least, shorter.speed)];
  }
  return least;
}
