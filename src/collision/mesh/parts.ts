// Checks the triangles that users give, and lays them out as corners.

import { worldCheck as check, checkLimit } from '../../check.ts';
import { quote } from '../../errors.ts';
import type { Material } from '../brush/brush-world.ts';
import { MAX_COORDINATE } from '../world.ts';

/** A world takes up to 130 bytes a triangle, and building it about 250. */
const MAX_TRIANGLES = 10_000_000;

/** Triangles of one kind of surface, in game units with z up. Their winding does not matter. */
export interface MeshPart extends Material {
  readonly name?: string;
  /** x, y, z for each vertex. */
  readonly positions: ArrayLike<number>;
  /** Three vertex numbers a triangle. Without them, each three vertices in a row are one. */
  readonly indices?: ArrayLike<number> | null;
}

export function checkTriangleCount(count: number): void {
  checkLimit(count, 'triangles', MAX_TRIANGLES);
}

export function countTriangles(part: MeshPart): number {
  if (!isList(part?.positions)) check.refuse('"positions" must be an array of numbers: x, y, z for each vertex');
  const { positions, indices } = part;
  if (positions.length % 3 !== 0)
    check.refuse(`"positions" has ${positions.length} numbers, which is not three a vertex`);
  if (indices === undefined || indices === null) {
    if (positions.length % 9 !== 0)
      check.refuse(`${positions.length / 3} vertices without "indices" are not three a triangle`);
    return positions.length / 9;
  }
  if (!isList(indices)) check.refuse('"indices" must be an array of vertex numbers');
  if (indices.length % 3 !== 0) check.refuse(`"indices" has ${indices.length} numbers, which is not three a triangle`);
  return indices.length / 3;
}

/** Nine numbers a triangle. */
export function cornersOf(part: MeshPart): Float32Array {
  const { positions, indices } = part;
  const corners = new Float32Array(9 * countTriangles(part));
  const vertexCount = positions.length / 3;
  for (let at = 0; at < positions.length; at++) {
    const value = positions[at];
    if (typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE) continue;
    const place = `vertex ${Math.floor(at / 3)}: ${'xyz'[at % 3]}`;
    check.refuse(`${place} must be a finite number within ±${MAX_COORDINATE}, not ${quote(value)}`);
  }
  for (let corner = 0; corner < corners.length / 3; corner++) {
    const vertex = indices ? indices[corner] : corner;
    if (!Number.isInteger(vertex) || vertex < 0 || vertex >= vertexCount) {
      check.refuse(`indices[${corner}] is ${quote(vertex)}, which is out of range: there are ${vertexCount} vertices`);
    }
    // Adding zero turns -0 into 0, so that equal places have equal bits.
    for (let axis = 0; axis < 3; axis++) corners[3 * corner + axis] = Math.fround(positions[3 * vertex + axis]) + 0;
  }
  return corners;
}

function isList(value: unknown): boolean {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}
