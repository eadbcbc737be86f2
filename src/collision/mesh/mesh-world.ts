import { worldCheck as check } from '../../check.ts';
import { buildBoxIndex } from '../box-index.ts';
import { type MaterialBits, materialBits } from '../brush/brush-world.ts';
import { Contents } from '../contents.ts';
import { makeWorld, type Spawn, type World } from '../world.ts';
import { meshCollider } from './collider.ts';
import { findPlanes } from './flat-surfaces.ts';
import { checkTriangleCount, cornersOf, countTriangles, type MeshPart } from './parts.ts';
import { findSpawn } from './spawn.ts';
import { FLATNESS, width } from './triangles.ts';
import { closedShell } from './water.ts';

export type { MeshPart };

/** One part, or a list of them. Without `spawns`, a place to stand is looked for. */
export type MeshWorldData = (MeshPart | { readonly parts: readonly MeshPart[] }) & {
  readonly spawns?: readonly Spawn[];
};

/** A narrower triangle is a line with rounding errors. */
const LEAST_WIDTH = FLATNESS / 4;

interface Piece extends MaterialBits {
  readonly corners: Float32Array;
}

/** Builds a world from any triangles. They are checked and copied. */
export function meshWorld(data: MeshWorldData): World {
  if (typeof data !== 'object' || data === null) check.refuse('a mesh world needs { positions, indices } or { parts }');
  const pieces = toPieces(data);
  const count = pieces.reduce((sum, piece) => sum + piece.corners.length / 9, 0);
  if (count === 0) check.refuse('the mesh is empty: none of its triangles has any area');

  const corners = pieces.length === 1 ? pieces[0].corners : new Float32Array(9 * count);
  const bounds = new Float32Array(6 * count);
  const contents = new Int32Array(count);
  const partOf = new Int32Array(count);
  let first = 0;
  for (const [part, piece] of pieces.entries()) {
    const end = first + piece.corners.length / 9;
    if (corners !== piece.corners) corners.set(piece.corners, 9 * first);
    fitBounds(bounds.subarray(6 * first, 6 * end), piece);
    contents.fill(piece.contents, first, end);
    partOf.fill(part, first, end);
    first = end;
  }
  const surfaces = Uint8Array.from(pieces, (piece) => piece.surface);
  const index = buildBoxIndex(bounds);
  const collider = meshCollider({ bounds, contents, index, corners, ...findPlanes(corners), partOf, surfaces });
  return makeWorld(collider, data.spawns ?? [findSpawn(collider)]);
}

function toPieces(data: MeshWorldData): Piece[] {
  const listed = 'parts' in data;
  if (listed && 'positions' in data) check.refuse('a mesh world takes "positions" or "parts", not both');
  const parts = listed ? data.parts : [data];
  if (!Array.isArray(parts)) check.refuse('"parts" must be a list of { positions, indices }');
  const eachPart = <Result>(job: (part: MeshPart) => Result): Result[] =>
    listed ? check.each('part', parts, job) : [job(data)];

  const count = eachPart(countTriangles).reduce((sum, triangles) => sum + triangles, 0);
  if (count === 0) check.refuse('the mesh is empty: it has no triangles');
  checkTriangleCount(count);
  return eachPart(toPiece);
}

function toPiece(part: MeshPart): Piece {
  // Other keys are the caller's own, but this one would quietly turn the mesh into another.
  if ('index' in part && part.indices === undefined) check.refuse('unknown key "index"; did you mean "indices"?');
  const material = materialBits(part);
  const corners = cornersOf(part);
  if (material.contents === Contents.water) {
    const shell =
      closedShell(corners) ?? check.refuse('water must be a closed shape, but some edges have only one triangle');
    return { ...material, corners: shell };
  }
  let kept = 0;
  for (let at = 0; at < corners.length; at += 9) {
    if (width(corners, at) < LEAST_WIDTH) continue;
    if (kept < at) corners.copyWithin(kept, at, at + 9);
    kept += 9;
  }
  return { ...material, corners: corners.subarray(0, kept) };
}

function fitBounds(bounds: Float32Array, { corners, contents }: Piece): void {
  let bottom = Infinity;
  for (let triangle = 0; triangle < corners.length / 9; triangle++) {
    for (let axis = 0; axis < 3; axis++) {
      const at = 9 * triangle + axis;
      bounds[6 * triangle + axis] = Math.min(corners[at], corners[at + 3], corners[at + 6]);
      bounds[6 * triangle + 3 + axis] = Math.max(corners[at], corners[at + 3], corners[at + 6]);
    }
    bottom = Math.min(bottom, bounds[6 * triangle + 2]);
  }
  if (contents === Contents.water) for (let at = 2; at < bounds.length; at += 6) bounds[at] = bottom;
}
