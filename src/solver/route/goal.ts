import { hypot } from '../../math/functions.ts';
import type { Triple } from '../../math/vec3.ts';
import type { Player } from '../../movement/player.ts';

/**
 * How far a player is from what is wanted, roughly in units: 0 or less once it is done, and `Infinity` in a state
 * that the route must avoid. It is asked after every tick, and must depend on the player alone.
 */
export type Objective = (player: Player) => number;

/** What a route must do. A leg is the way to one stop. */
export interface Goal {
  /** The waypoints, then the target. The last is null if the objective alone says when the route ends. */
  readonly stops: readonly (Triple | null)[];
  readonly radius: number;
  readonly objective?: Objective;
}

/** The leg of a player who has done what the objective forbids. */
export const FORBIDDEN = -1;

export function distance(a: Triple, b: Triple): number {
  return hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** The leg that a player is on after a tick. It is the number of stops once the route is done. */
export function legAfter({ stops, radius, objective }: Goal, player: Player, leg: number): number {
  const left = objective === undefined ? 0 : objective(player);
  if (left === Infinity) return FORBIDDEN;
  let next = leg;
  while (next < stops.length) {
    const stop = stops[next];
    if (stop !== null && distance(player.origin, stop) > radius) break;
    if (next === stops.length - 1 && !(left <= 0)) break;
    next++;
  }
  return next;
}

/** How far a player is from the end of their leg, in a straight line. */
export function leftOfLeg({ stops, objective }: Goal, player: Player, leg: number): number {
  const stop = stops[leg];
  if (stop === undefined) return 0;
  const left = leg === stops.length - 1 ? Math.max(0, objective?.(player) || 0) : 0;
  return left + (stop === null ? 0 : distance(player.origin, stop));
}
