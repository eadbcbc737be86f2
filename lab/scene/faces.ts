// The outsides of a world's solids, as polygons.

import { Vector3 } from 'three';
import type { World } from 'wishdir';

/** A floor may be millions of units wide, which a graphics card cannot draw steadily. */
const REACH = 131_072;
const ON_PLANE = 0.01;

/** `World.contents` and `World.faces` hold these bits. */
export const LIQUID = 56;
export const SLICK = 1;
export const LADDER = 2;

export interface Polygon {
  /** Anticlockwise from outside. */
  readonly corners: readonly Vector3[];
  readonly normal: Vector3;
  readonly contents: number;
  readonly face: number;
}

interface Plane {
  readonly normal: Vector3;
  readonly distance: number;
}

export function* polygonsOf(world: World): Generator<Polygon> {
  for (let solid = 0; solid < world.contents.length; solid++) {
    if (world.mesh === null) yield* sidesOf(world, solid);
    else yield triangleOf(world, world.mesh.triangles, solid);
  }
}

function triangleOf(world: World, { corners, partOf }: NonNullable<World['mesh']>['triangles'], n: number): Polygon {
  const [a, b, c] = [0, 3, 6].map((at) => new Vector3().fromArray(corners, 9 * n + at));
  const normal = b.clone().sub(a).cross(c.clone().sub(a)).normalize();
  return { corners: [a, b, c], normal, contents: world.contents[n], face: world.faces[partOf[n]] };
}

/** Each side starts as a vast square in its plane, and the other planes cut it down. */
function* sidesOf(world: World, solid: number): Generator<Polygon> {
  const first = world.firstPlane[solid];
  const planes = Array.from({ length: world.firstPlane[solid + 1] - first }, (_, n) => ({
    normal: new Vector3().fromArray(world.planes, 4 * (first + n)),
    distance: world.planes[4 * (first + n) + 3],
  }));
  for (const [n, plane] of planes.entries()) {
    if (Math.abs(plane.distance) > REACH) continue;
    const corners = planes.reduce((left, other) => (other === plane ? left : cut(left, other)), squareIn(plane));
    if (corners.length < 3) continue;
    yield { corners, normal: plane.normal, contents: world.contents[solid], face: world.faces[first + n] };
  }
}

function squareIn({ normal, distance }: Plane): Vector3[] {
  const across = (Math.abs(normal.z) > 0.9 ? new Vector3(1, 0, 0) : new Vector3(0, 0, 1)).cross(normal);
  const along = normal.clone().cross(across.setLength(REACH));
  const middle = normal.clone().multiplyScalar(distance / normal.lengthSq());
  const corner = (u: number, v: number): Vector3 => middle.clone().addScaledVector(across, u).addScaledVector(along, v);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

function cut(corners: Vector3[], { normal, distance }: Plane): Vector3[] {
  const heights = corners.map((corner) => corner.dot(normal) - distance);
  return corners.flatMap((corner, n) => {
    const next = (n + 1) % corners.length;
    const [here, there] = [heights[n], heights[next]];
    const kept = here <= ON_PLANE ? [corner] : [];
    const crosses = Math.min(here, there) < -ON_PLANE && Math.max(here, there) > ON_PLANE;
    return crosses ? [...kept, corner.clone().lerp(corners[next], here / (here - there))] : kept;
  });
}
