import { buildBoxIndex } from './box-index.ts';
import type { BspTree } from './bsp-tree.ts';
import { SLANTED, type Spawn, type World } from './world.ts';

/** A normal and a distance. */
export type Plane = readonly [nx: number, ny: number, nz: number, d: number];

export interface Solid {
  readonly shape: number;
  readonly contents: number;
  /** The lowest x, y, z, then the highest. Sweeps that stay clear of these bounds skip the solid. */
  readonly bounds: ArrayLike<number>;
  readonly planes: readonly Plane[];
  /** `Face` bits, by plane. */
  readonly faces: ArrayLike<number>;
}

/** The bounds that a brush's first six planes state. */
export function brushBounds(planes: readonly Plane[]): number[] {
  return [-planes[0][3], -planes[2][3], -planes[4][3], planes[1][3], planes[3][3], planes[5][3]];
}

/** Packs checked solids into a world. `plantTree` is given their bounds, and makes a map's own tree. */
export function buildWorld(
  solids: readonly Solid[],
  spawns: readonly Spawn[],
  plantTree?: (bounds: Float32Array) => BspTree,
): World {
  const firstPlane = new Int32Array(solids.length + 1);
  for (let id = 0; id < solids.length; id++) firstPlane[id + 1] = firstPlane[id] + solids[id].planes.length;

  const planeCount = firstPlane[solids.length];
  const bounds = new Float32Array(6 * solids.length);
  const contents = new Int32Array(solids.length);
  const shapes = new Uint8Array(solids.length);
  const planes = new Float32Array(4 * planeCount);
  const axes = new Uint8Array(planeCount);
  const faces = new Uint8Array(planeCount);
  for (let id = 0; id < solids.length; id++) {
    const solid = solids[id];
    bounds.set(solid.bounds, 6 * id);
    contents[id] = solid.contents;
    shapes[id] = solid.shape;
    faces.set(solid.faces, firstPlane[id]);
    for (let side = 0; side < solid.planes.length; side++) {
      const plane = firstPlane[id] + side;
      for (let part = 0; part < 4; part++) planes[4 * plane + part] = solid.planes[side][part];
      axes[plane] = axisOf(planes, 4 * plane);
    }
  }
  const index = buildBoxIndex(bounds);
  const tree = plantTree?.(bounds) ?? null;
  return packWorld({ bounds, contents, shapes, firstPlane, planes, axes, faces, index, tree, mesh: null, spawns });
}

/** Every world is made here, so that V8 sees one kind of object in a sweep. */
export function packWorld(world: World): World {
  const { bounds, contents, shapes, firstPlane, planes, axes, faces, tree, mesh, spawns } = world;
  const { skip, firstItem, items } = world.index;
  const index = { bounds: world.index.bounds, skip, firstItem, items };
  return { bounds, contents, shapes, firstPlane, planes, axes, faces, index, tree, mesh, spawns };
}

function axisOf(planes: Float32Array, at: number): number {
  const x = planes[at];
  const y = planes[at + 1];
  const z = planes[at + 2];
  if (y === 0 && z === 0 && Math.abs(x) === 1) return 0;
  if (x === 0 && z === 0 && Math.abs(y) === 1) return 1;
  return x === 0 && y === 0 && Math.abs(z) === 1 ? 2 : SLANTED;
}
