import { copy } from '../../math/vec3.ts';
import type { DarkPlacesPlayer } from './player.ts';

/** Where to look first, as x, y, z: down, up, sideways, diagonally. */
const NEIGHBOURS = new Int8Array([
  0, 0, -1, 0, 0, 1, -1, 0, 0, 1, 0, 0, 0, -1, 0, 0, 1, 0, -1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0,
]);
/** How far to look down and up after that, as a share of the hull's height. */
const REACH = 0.36;

/** Moves a player who is in a solid to a free spot close by, if there is one. Returns whether they moved. */
export function unstick(p: DarkPlacesPlayer): boolean {
  const { trace, origin } = p;
  if (trace.fitsAt(origin)) return false;
  for (let at = 0; at < NEIGHBOURS.length; at += 3) {
    if (shift(p, NEIGHBOURS[at], NEIGHBOURS[at + 1], NEIGHBOURS[at + 2])) return true;
  }
  const { mins, maxs } = trace.hull;
  for (let units = 2; units <= REACH * (maxs[2] - mins[2]); units++) {
    if (shift(p, 0, 0, -units) || shift(p, 0, 0, units)) return true;
  }
  return false;
}

function shift({ origin, point, trace }: DarkPlacesPlayer, x: number, y: number, z: number): boolean {
  point[0] = origin[0] + x;
  point[1] = origin[1] + y;
  point[2] = origin[2] + z;
  if (!trace.fitsAt(point)) return false;
  copy(origin, point);
  return true;
}
