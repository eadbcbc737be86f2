import type { BoxIndex } from './box-index.ts';
import type { BspTree } from './bsp-tree.ts';
import type { Mesh } from './mesh/mesh.ts';

/** What fills a solid. The bits are Quake 3's, and a map may set others that movement ignores. */
export const Contents = {
  solid: 1,
  water: 32,
  playerClip: 0x10000,
  /** Solid, player clip or body. */
  blocking: 0x2010001,
  /** Lava, slime or water. */
  liquid: 56,
} as const;

/** What a plane is like to touch. */
export const Face = {
  slick: 1,
  ladder: 2,
  /** A patch border that was turned round to face outwards. Only point traces care. */
  flipped: 4,
} as const;

export const Shape = {
  /** Its first six planes are its bounding box, in the order -x +x -y +y -z +z. */
  brush: 0,
  /** A flat piece of a curved patch: its surface, its borders and bevels, and last its back. */
  facet: 1,
  /** It has no planes here: `World.mesh` holds it. */
  triangle: 2,
} as const;

/** In `World.axes` and `BspTree.axes`: a plane that lies along no axis. */
export const SLANTED = 3;

/** Of a spawn's origin above the feet. */
export const SPAWN_HEIGHT = 24;

export interface Spawn {
  /** Where a Quake player's origin goes, 24 units above the feet. `startAt` adapts it to any game. */
  readonly origin: readonly [number, number, number];
  readonly yaw: number;
}

/**
 * Convex solids and their index, in flat arrays. A world never changes, so any number of players
 * can use it. `saveWorld` packs it for a worker.
 */
export interface World {
  /** Six numbers a solid: the lowest x, y, z, then the highest. */
  readonly bounds: Float32Array;
  /** `Contents` bits, by solid. */
  readonly contents: Int32Array;
  /** A `Shape`, by solid. */
  readonly shapes: Uint8Array;
  /** Solid `s` has the planes from `firstPlane[s]` up to `firstPlane[s + 1]`. */
  readonly firstPlane: Int32Array;
  /** Four numbers a plane, its normal `n` and distance `d`. Inside is where `n·p <= d`. */
  readonly planes: Float32Array;
  /** By plane: the axis (0 to 2) that its normal is exactly along, or `SLANTED`. */
  readonly axes: Uint8Array;
  /** `Face` bits, by plane, or by part of a mesh. */
  readonly faces: Uint8Array;
  readonly index: BoxIndex;
  /** A map's own tree, whose order of visits settles ties. Without one, the first solid wins a tie. */
  readonly tree: BspTree | null;
  /** If there is one, every solid is one of its triangles, and it answers all queries. */
  readonly mesh: Mesh | null;
  readonly spawns: readonly Spawn[];
}
