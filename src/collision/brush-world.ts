import { isRemark } from '../check.ts';
import { locate, notAmong, quote, WishdirError } from '../errors.ts';
import { brushBounds, buildWorld, type Plane, type Solid } from './builder.ts';
import { Contents, Face, Shape, SPAWN_HEIGHT, type Spawn, type World } from './world.ts';

/** Float32 has steps of 1 unit not far beyond this. Real maps end at 65,536. */
export const MAX_COORDINATE = 10_000_000;

/** Quake 3's own compiler stops at 1,024. */
const MAX_BRUSH_PLANES = 1024;

/** How far from 1 a normal's length may be: enough for one typed with two decimals. */
const NORMAL_SLACK = 0.01;

/** What a brush or a part of a mesh is made of. */
export interface Surface {
  readonly slick?: boolean;
  readonly contents?: 'solid' | 'water' | 'ladder';
}

export interface Filling {
  readonly contents: number;
  readonly face: number;
}

export interface Brush extends Surface {
  readonly name?: string;
  /** `[nx, ny, nz, d]` each. The first six are the bounding box, in the order -x +x -y +y -z +z. */
  readonly planes: readonly (readonly number[])[];
}

export interface BrushWorldData {
  readonly brushes: readonly Brush[];
  /** Without any, players start on a floor at the origin. */
  readonly spawns?: readonly Spawn[];
}

const FILLINGS = new Map<string, Filling>([
  ['solid', { contents: Contents.solid, face: 0 }],
  ['water', { contents: Contents.water, face: 0 }],
  ['ladder', { contents: Contents.solid, face: Face.ladder }],
]);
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
  if (!Array.isArray(data?.brushes)) refuse('a brush world needs a list named "brushes"');
  const solids = data.brushes.map((brush: Brush, number) => {
    try {
      return toSolid(brush);
    } catch (error) {
      throw locate(error, `brush ${number + 1}${brush?.name === undefined ? '' : ` (${quote(brush.name)})`}`);
    }
  });
  return buildWorld(solids, checkSpawns(data.spawns ?? [{ origin: [0, 0, SPAWN_HEIGHT], yaw: 0 }]));
}

export function checkSpawns(spawns: readonly Spawn[]): readonly Spawn[] {
  if (!Array.isArray(spawns) || !spawns.every((spawn) => areNumbers(spawn?.origin, 3) && Number.isFinite(spawn.yaw))) {
    refuse('"spawns" must be a list of {"origin": [x, y, z], "yaw": degrees}');
  }
  return spawns;
}

function toSolid(brush: Brush): Solid {
  if (typeof brush !== 'object' || brush === null) refuse(`expected an object with "planes", found ${quote(brush)}`);
  for (const key of Object.keys(brush)) {
    if (!BRUSH_KEYS.includes(key) && !isRemark(key)) refuse(notAmong('key', key, BRUSH_KEYS));
  }
  if (!Array.isArray(brush.planes) || brush.planes.length < 6) refuse('"planes" must list at least six planes');
  if (brush.planes.length > MAX_BRUSH_PLANES) {
    throw new WishdirError('too-large', `${brush.planes.length} planes; the limit is ${MAX_BRUSH_PLANES}`);
  }
  const { contents, face } = toFilling(brush);
  const planes = brush.planes.map(toPlane);
  const bounds = brushBounds(planes);
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = [bounds[axis], bounds[3 + axis]];
    if (low > high) refuse(`it is inside out: ${'xyz'[axis]} runs from ${low} to ${high}`);
  }
  return { shape: Shape.brush, contents, bounds, planes, faces: planes.map(() => face) };
}

/** Checks a surface, and gives its `Contents` and `Face` bits. */
export function toFilling(surface: Surface): Filling {
  const slick = surface.slick ?? false;
  if (typeof slick !== 'boolean') refuse(`"slick" must be true or false, not ${quote(slick)}`);
  const name = String(surface.contents ?? 'solid');
  const { contents, face } =
    FILLINGS.get(name.toLowerCase()) ?? refuse(notAmong('contents', name, [...FILLINGS.keys()]));
  return { contents, face: face | (slick ? Face.slick : 0) };
}

function toPlane(plane: readonly number[], side: number): Plane {
  const place = `plane ${side + 1}`;
  if (!areNumbers(plane, 4)) refuse(`${place} must be four finite numbers within ±${MAX_COORDINATE}: [nx, ny, nz, d]`);
  const [x, y, z, d] = plane;
  if (Math.abs(Math.sqrt(x * x + y * y + z * z) - 1) > NORMAL_SLACK) refuse(`${place}: its normal is not of length 1`);
  if (side < 6 && plane[side >> 1] !== (side & 1 ? 1 : -1)) {
    refuse(`${place}: the first six planes must be the bounding box, facing -x +x -y +y -z +z`);
  }
  return [x, y, z, d];
}

function areNumbers(list: unknown, count: number): boolean {
  const inRange = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
  return Array.isArray(list) && list.length === count && list.every(inRange);
}

export function refuse(cause: string): never {
  throw new WishdirError('bad-world', cause);
}
