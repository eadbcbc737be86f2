import { within } from '../errors.ts';
import type { Game } from '../movement/game.ts';

const RADIANS_PER_HALF_DEGREE = Math.PI / 360;

/**
 * The vertical field of view, which renderers want, from a horizontal one as a game's players state it.
 * Quake 3's `cg_fov` spans the screen whatever its shape. Xonotic's and Source's span its middle 4:3.
 */
export function verticalFov(game: Game, fov: number, aspect: number): number {
  const half = Math.tan(within('fov', fov, 1, 179) * RADIANS_PER_HALF_DEGREE);
  return Math.atan(half / (game.family === 'idtech3' ? aspect : 4 / 3)) / RADIANS_PER_HALF_DEGREE;
}
