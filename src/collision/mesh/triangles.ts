import type { Solids } from '../solids.ts';

/**
 * Vertices this close to a plane count as lying in it. It is a tenth of a millimetre: more than float32
 * moves a vertex within 32,768 units of the origin, and far less than any game's gap.
 */
export const FLATNESS: number = 1 / 256;

/** Triangles in flat arrays. */
export interface Triangles {
  /** Nine numbers a triangle. */
  readonly corners: Float32Array;
  /** Four numbers a plane, `n` and `d`. All the triangles of one flat surface share one. */
  readonly planes: Float64Array;
  /** By triangle: its plane. */
  readonly planeOf: Int32Array;
  /** By triangle: the part that it came from. A part's triangles are numbered in a row. */
  readonly partOf: Int32Array;
}

/** A mesh's triangles with their index. */
export interface MeshSolids extends Solids, Triangles {
  /** `Surface` bits, by part. */
  readonly surfaces: Uint8Array;
}

/** Writes the normal of the triangle that starts at `at`, with twice its area for a length. */
export function areaVector(out: Float64Array, corners: Float32Array, at: number): void {
  const ux = corners[at + 3] - corners[at];
  const uy = corners[at + 4] - corners[at + 1];
  const uz = corners[at + 5] - corners[at + 2];
  const vx = corners[at + 6] - corners[at];
  const vy = corners[at + 7] - corners[at + 1];
  const vz = corners[at + 8] - corners[at + 2];
  out[0] = uy * vz - uz * vy;
  out[1] = uz * vx - ux * vz;
  out[2] = ux * vy - uy * vx;
}

const area = new Float64Array(3);

/** Of the triangle that starts at `at`, across its longest edge. The narrower it is, the less its normal means. */
export function width(corners: Float32Array, at: number): number {
  let longest = 0;
  for (let edge = 0; edge < 9; edge += 3) {
    const next = at + (edge === 6 ? 0 : edge + 3);
    const x = corners[next] - corners[at + edge];
    const y = corners[next + 1] - corners[at + edge + 1];
    const z = corners[next + 2] - corners[at + edge + 2];
    longest = Math.max(longest, x * x + y * y + z * z);
  }
  areaVector(area, corners, at);
  return longest === 0 ? 0 : Math.sqrt((area[0] * area[0] + area[1] * area[1] + area[2] * area[2]) / longest);
}

/** For each corner, the first corner at the same place. Files repeat a vertex wherever its normal or texture changes. */
export function weld(corners: Float32Array): Int32Array {
  const count = corners.length / 3;
  const bits = new Int32Array(corners.buffer, corners.byteOffset, corners.length);
  const shift = Math.clz32(1 + count / 3);
  // Hash chains of the vertices so far. A link is a corner plus 1, and 0 ends the chain.
  const chains = new Int32Array(1 << (32 - shift));
  const links = new Int32Array(count);
  const first = new Int32Array(count);
  for (let corner = 0; corner < count; corner++) {
    const x = bits[3 * corner];
    const y = bits[3 * corner + 1];
    const z = bits[3 * corner + 2];
    const chain = mix(mix(mix(0, x), y), z) >>> shift;
    let other = chains[chain] - 1;
    while (other >= 0 && (bits[3 * other] !== x || bits[3 * other + 1] !== y || bits[3 * other + 2] !== z)) {
      other = links[other] - 1;
    }
    first[corner] = other < 0 ? corner : other;
    if (other >= 0) continue;
    links[corner] = chains[chain];
    chains[chain] = corner + 1;
  }
  return first;
}

/** Adds a 32-bit word to a hash. Any change to one word changes the result. */
export function mix(hash: number, word: number): number {
  const stirred = hash ^ word;
  return Math.imul(stirred ^ (stirred >>> 15), 0x9e3779b1);
}
