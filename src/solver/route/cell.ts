import { stateKey } from '../../level/state.ts';
import type { Triple } from '../../math/vec3.ts';
import type { Player } from '../../movement/player.ts';

/** The side of the cubes into which a search cuts space: about a player's width. */
export const CELL = 32;

/**
 * A small integer for the cell that holds a point, on one leg. Two cells in a billion share one, which
 * may mislead a search but never spoils an answer, since every move is really played.
 */
export function cellOf(point: Triple, leg: number, east = 0, north = 0, up = 0): number {
  let hash = mixHash(leg, Math.floor(point[0] / CELL) + east);
  hash = mixHash(hash, Math.floor(point[1] / CELL) + north);
  return mixHash(hash, Math.floor(point[2] / CELL) + up);
}

/** The same, which also tells apart what the level has done, such as a pad that waits from one that is ready. */
export function stateCellOf(player: Player, leg: number): number {
  return cellOf(player.origin, leg) ^ stateKey(player);
}

export function mixHash(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ Math.imul(word, 0x2c1b3c6d), 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
