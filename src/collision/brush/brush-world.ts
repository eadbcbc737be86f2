import { worldCheck as check, checkLimit } from '../../check.ts';
import { Contents, Surface } from '../contents.ts';
import { MAX_COORDINATE, makeWorld, SPAWN_HEIGHT, type Spawn, type World } from '../world.ts';
import { brushCollider } from './collider.ts';
import { BOX_PLANES, type BrushSolids, brushBounds, type Plane, packSolids, Shape, type Solid } from './solids.ts';

/** Quake 3's own compiler stops at 1,024. */
const MAX_BRUSH_PLANES = 1024;

/** How far from 1 a normal's length may be: enough for one typed with two decimals. */
const NORMAL_SLACK = 0.01;

/** What a brush or a part of a mesh is made of. */
export interface Material {
  readonly slick?: boolean;
  readonly contents?: 'solid' | 'water' | 'ladder';
}

/** A material as `Contents` and `Surface` bits. */
export interface MaterialBits {
  readonly contents: number;
  readonly surface: number;
}

export interface Brush extends Material {
  readonly name?: string;
  /** `[nx, ny, nz, d]` each. The first six are the bounding box, in the order -x +x -y +y -z +z. */
  readonly planes: readonly (readonly number[])[];
}

export interface BrushWorldData {
  readonly brushes: readonly Brush[];
  /** Without any, players start on a floor at the origin. */
  readonly spawns?: readonly Spawn[];
}

const CONTENTS_NAMES = ['solid', 'water', 'ladder'];
const BRUSH_KEYS = ['name', 'planes', 'slick', 'contents'];

/** The six planes of a box, ready for a `Brush`. Add more planes to cut it into a ramp or a wedge. */
export function boxPlanes(min: ArrayLike<number>, max: ArrayLike<number>): number[][] {
  return [
    [-1, 0, 0, -min[0]],
    [1, 0, 0, max[0]],
    [0, -1, 0, -min[1]],
    [0, 1, 0, max[1]],
    [0, 0, -1, -min[2]],
    [0, 0, 1, max[2]],
  ];
}

/** Builds a world from convex brushes. The data is checked, so it can come straight from `JSON.parse`. */
export function brushWorld(data: BrushWorldData): World {
  if (!Array.isArray(data?.brushes)) check.refuse('a brush world needs a list named "brushes"');
  const collider = brushCollider(brushSolids(data.brushes));
  return makeWorld(collider, data.spawns ?? [{ origin: [0, 0, SPAWN_HEIGHT], yaw: 0 }]);
}

export function brushSolids(brushes: readonly Brush[]): BrushSolids {
  return packSolids(check.each('brush', brushes, toSolid));
}

function toSolid(brush: Brush): Solid {
  check.object('a brush', brush, BRUSH_KEYS);
  if (!(check.list('planes', brush.planes).length >= BOX_PLANES))
    check.refuse('"planes" must list at least six planes');
  checkLimit(brush.planes.length, 'planes', MAX_BRUSH_PLANES);
  const { contents, surface } = materialBits(brush);
  const planes = check.each('plane', brush.planes, toPlane);
  const bounds = brushBounds(planes);
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = [bounds[axis], bounds[3 + axis]];
    if (low > high) check.refuse(`it is inside out: ${'xyz'[axis]} runs from ${low} to ${high}`);
  }
  return { shape: Shape.brush, contents, bounds, planes, surfaces: planes.map(() => surface) };
}

export function materialBits(material: Material): MaterialBits {
  const slick = check.flag('slick', material.slick ?? undefined) ? Surface.slick : 0;
  const name = check.oneOf('contents', String(material.contents ?? 'solid').toLowerCase(), CONTENTS_NAMES);
  return {
    contents: name === 'water' ? Contents.water : Contents.solid,
    surface: slick | (name === 'ladder' ? Surface.ladder : 0),
  };
}

/** The reverse of `materialBits`. */
export function materialOf(contents: number, surface: number): Material {
  return {
    slick: surface & Surface.slick ? true : undefined,
    contents: contents === Contents.water ? 'water' : surface & Surface.ladder ? 'ladder' : undefined,
  };
}

function toPlane(plane: readonly number[], side: number): Plane {
  const inRange = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
  if (!Array.isArray(plane) || plane.length !== 4 || !plane.every(inRange)) {
    check.refuse(`it must be four finite numbers within ±${MAX_COORDINATE}: [nx, ny, nz, d]`);
  }
  const [x, y, z, d] = plane;
  if (Math.abs(Math.sqrt(x * x + y * y + z * z) - 1) > NORMAL_SLACK) check.refuse('its normal is not of length 1');
  if (side < BOX_PLANES && plane[side >> 1] !== (side & 1 ? 1 : -1)) {
    check.refuse('the first six planes must be the bounding box, facing -x +x -y +y -z +z');
  }
  return [x, y, z, d];
}
