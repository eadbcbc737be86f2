import { usageCheck as check } from '../check.ts';
import type { Game } from '../movement/game.ts';

const RADIANS_PER_HALF_DEGREE = Math.PI / 360;

/**
 * The vertical field of view, which renderers want, from a horizontal one as a game's players state it.
 * That spans either the whole screen or its middle 4:3.
 */
export function verticalFov(game: Game, fov: number, aspect: number): number {
  const half = Math.tan(check.number('fov', fov, 1, 179) * RADIANS_PER_HALF_DEGREE);
  return Math.atan(half / (game.fovSpansScreen ? aspect : 4 / 3)) / RADIANS_PER_HALF_DEGREE;
}
