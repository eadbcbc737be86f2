// A jump's distance and strafes, as GOKZ's jump statistics measure them.

import type { State } from '../level/state.ts';
import { hypot } from '../math/functions.ts';
import type { Game } from '../movement/game.ts';
import { wrapDegrees } from '../strafe/aim.ts';

/** A landing this close to its resting height has touched the floor, and is not hovering. */
const TOUCHING = 0.001;

/** The three states that decide how far a jump went. */
interface JumpEnds {
  /** Before the tick of the jump. */
  readonly takeoff: State;
  /** Before and after the tick of the landing. */
  readonly falling: State;
  readonly landed: State;
  /** The length of that tick; the game's own if left out. */
  readonly msec?: number;
  /** The z of an origin at rest on the floor that was landed on. If left out, a jump that looks level is taken as level. */
  readonly restingZ?: number;
}

/**
 * Where the origin met the floor, which is part of the way through a tick. If the player only hovers, it is
 * where one more such tick would meet the floor, or else straight below.
 */
export function landingPoint(game: Game, ends: JumpEnds): [x: number, y: number, z: number] {
  const { takeoff, falling, landed, msec = game.tickMsec } = ends;
  const [from, to] = [falling.origin, landed.origin];
  const aboveTakeoff = to[2] - takeoff.origin[2];
  const isLevel = aboveTakeoff >= -game.gap && aboveTakeoff <= game.hover + game.gap;
  const floor = ends.restingZ ?? (isLevel ? takeoff.origin[2] : to[2]);

  const dt = msec / 1000;
  const fall = ((game.gravity * dt) / 2 - falling.velocity[2]) * dt;
  const ticks = fall > 0 ? Math.max(0, from[2] - floor) / fall : 1;
  const reach = to[2] - floor > TOUCHING ? 2 : 1;
  const share = ticks <= reach ? ticks : 1;
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, floor];
}

/** What GOKZ adds to a distance, so that it reads as the gap between two blocks: 32 in its own game. */
export function hullWidth({ standingHull }: Game): number {
  return standingHull.maxs[0] - standingHull.mins[0];
}

/** The level distance from take-off to `landingPoint`, plus the width of the player's hull. */
export function jumpDistance(game: Game, ends: JumpEnds): number {
  const [x, y] = landingPoint(game, ends);
  return hypot(x - ends.takeoff.origin[0], y - ends.takeoff.origin[1]) + hullWidth(game);
}

/**
 * How often the view's turn takes a new side; the first turn counts. GOKZ sees each turn one command late,
 * so its count is that of the yaws from two commands before the jump to the one before the landing.
 */
export function countStrafes(yaws: readonly number[]): number {
  let strafes = 0;
  let side = 0;
  for (let at = 1; at < yaws.length; at++) {
    const turn = Math.sign(wrapDegrees(yaws[at] - yaws[at - 1]));
    if (turn === 0 || turn === side) continue;
    side = turn;
    strafes++;
  }
  return strafes;
}
