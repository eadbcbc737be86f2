// A point is inside a closed part if an odd number of the part's triangles lie straight above it.

import type { Vec3 } from '../../math/vec3.ts';
import type { IdList } from '../id-list.ts';
import { type Triangles, weld } from './triangles.ts';

/** A water triangle's bounds reach down to the bottom of its part, so those of all above a point hold it. */
export function inWater({ corners, partOf }: Triangles, liquids: IdList, point: Vec3): boolean {
  liquids.sort();
  const { ids, count } = liquids;
  let inside = false;
  for (let at = 0; at < count; at++) {
    if (inside && partOf[ids[at]] !== partOf[ids[at - 1]]) return true;
    if (liesAbove(corners, 9 * ids[at], point)) inside = !inside;
  }
  return inside;
}

/** Follows a line from the point along y. Two triangles see their shared edge alike, so just one has a point on it. */
function liesAbove(corners: Float32Array, at: number, point: Vec3): boolean {
  let lowY = Infinity;
  let highY = -Infinity;
  let lowZ = 0;
  let highZ = 0;
  for (let edge = 0; edge < 9; edge += 3) {
    const tail = at + edge;
    const head = edge === 6 ? at : tail + 3;
    const left = corners[tail] < corners[head] ? tail : head;
    const right = tail + head - left;
    if (point[0] < corners[left] || point[0] >= corners[right]) continue;
    const share = (point[0] - corners[left]) / (corners[right] - corners[left]);
    const y = corners[left + 1] + share * (corners[right + 1] - corners[left + 1]);
    const z = corners[left + 2] + share * (corners[right + 2] - corners[left + 2]);
    if (y < lowY) {
      lowY = y;
      lowZ = z;
    }
    if (y > highY) {
      highY = y;
      highZ = z;
    }
  }
  if (point[1] < lowY || point[1] >= highY) return false;
  return lowZ + ((point[1] - lowY) / (highY - lowY)) * (highZ - lowZ) >= point[2];
}

/** The triangles as a closed shell, without any second copy of it, or null if they are open. */
export function closedShell(corners: Float32Array): Float32Array | null {
  const vertexOf = weld(corners);
  const all = Array.from({ length: corners.length / 9 }, (_, triangle) => triangle);
  const nameOf = (triangle: number): string => String(vertexOf.slice(3 * triangle, 3 * triangle + 3).sort());
  const distinct = [...new Map(all.map((triangle) => [nameOf(triangle), triangle])).values()];
  if (!isClosed(distinct, vertexOf)) {
    // Two shells that touch have the face between them twice. A two-sided sheet has every face twice.
    return 2 * distinct.length > all.length && isClosed(all, vertexOf) ? corners : null;
  }
  const shell = new Float32Array(9 * distinct.length);
  for (const [at, triangle] of distinct.entries()) shell.set(corners.subarray(9 * triangle, 9 * triangle + 9), 9 * at);
  return shell;
}

/** Whether every edge is used an even number of times. */
function isClosed(triangles: readonly number[], vertexOf: Int32Array): boolean {
  const open = new Set<number>();
  for (const triangle of triangles) {
    for (let corner = 0; corner < 3; corner++) {
      const tail = vertexOf[3 * triangle + corner];
      const head = vertexOf[3 * triangle + ((corner + 1) % 3)];
      const edge = Math.min(tail, head) * vertexOf.length + Math.max(tail, head);
      if (tail !== head && !open.delete(edge)) open.add(edge);
    }
  }
  return open.size === 0;
}
