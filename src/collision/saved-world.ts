// A world as one buffer: a header of 32-bit words, then its arrays, each starting at a multiple of 8 bytes.

import { WishdirError } from '../errors.ts';
import { treeQueries } from './bsp/queries.ts';
import { packWorld } from './builder.ts';
import { Mesh } from './mesh/mesh.ts';
import { mix } from './mesh/triangles.ts';
import type { Spawn, World } from './world.ts';

/** "WDIR" on a little-endian machine. */
const MAGIC = 0x52494457;
const VERSION = 1;

/** The arrays, in the order in which they are stored. Any change here needs a new version. */
const LAYOUT = {
  solids: {
    bounds: Float32Array,
    contents: Int32Array,
    shapes: Uint8Array,
    firstPlane: Int32Array,
    planes: Float32Array,
    axes: Uint8Array,
    faces: Uint8Array,
  },
  index: { bounds: Float32Array, skip: Int32Array, firstItem: Int32Array, items: Int32Array },
  tree: {
    planes: Float32Array,
    children: Int32Array,
    firstSolid: Int32Array,
    leafSolids: Int32Array,
    axes: Uint8Array,
    cells: Float32Array,
    firstLeaf: Int32Array,
    solidLeaves: Int32Array,
  },
  triangles: { corners: Float32Array, planes: Float64Array, planeOf: Int32Array, partOf: Int32Array },
  spawns: { numbers: Float64Array },
} as const;

type Layout = typeof LAYOUT;
type NumberArray = Uint8Array | Int32Array | Float32Array | Float64Array;
type Arrays = { [Group in keyof Layout]: { [Name in keyof Layout[Group]]: ArrayOf<Layout[Group][Name]> } };
type ArrayOf<Type> = Type extends { prototype: infer Instance } ? Instance : never;

interface Section {
  readonly group: keyof Layout;
  readonly name: string;
  readonly Type: {
    new (buffer: ArrayBufferLike, offset: number, length: number): NumberArray;
    readonly BYTES_PER_ELEMENT: number;
  };
}

const SECTIONS = Object.entries(LAYOUT).flatMap(([group, arrays]) =>
  Object.entries(arrays).map(([name, Type]) => ({ group, name, Type }) as Section),
);

/** The header's words. The checksum covers all after it, and the arrays' lengths come last. */
const Word = { magic: 0, version: 1, checksum: 2, lengths: 3 } as const;
const HEADER_WORDS = Word.lengths + SECTIONS.length;

/** Packs any world into one buffer. A shared one can be sent to any number of workers without being copied. */
export function saveWorld(world: World, options?: { readonly shared?: false }): ArrayBuffer;
export function saveWorld(world: World, options: { readonly shared?: boolean }): ArrayBufferLike;
export function saveWorld(world: World, { shared = false }: { readonly shared?: boolean } = {}): ArrayBufferLike {
  if (world?.index === undefined) throw new WishdirError('bad-world', 'saveWorld needs a built world');
  if (shared && typeof SharedArrayBuffer === 'undefined') {
    throw new WishdirError('unsupported', 'shared memory needs a page that is cross-origin isolated');
  }
  const spawns = { numbers: Float64Array.from(world.spawns.flatMap(({ origin, yaw }) => [...origin, yaw])) };
  const groups = { solids: world, index: world.index, tree: world.tree, triangles: world.mesh?.triangles, spawns };
  const arrays = SECTIONS.map(({ group, name }) => (groups[group] as Record<string, NumberArray> | null)?.[name] ?? []);
  const lengths = arrays.map((array) => array.length);
  const offsets = offsetsOf(lengths);

  const buffer = new (shared ? SharedArrayBuffer : ArrayBuffer)(offsets[SECTIONS.length]);
  for (const [at, { Type }] of SECTIONS.entries()) new Type(buffer, offsets[at], lengths[at]).set(arrays[at]);
  const words = new Uint32Array(buffer);
  words.set([MAGIC, VERSION, 0, ...lengths]);
  words[Word.checksum] = checksum(words);
  return buffer;
}

/** The world that `saveWorld` packed. It uses the bytes where they are, so they must not be changed afterwards. */
export function openWorld(saved: ArrayBufferLike | Uint8Array): World {
  const { buffer, byteOffset, byteLength } = aligned(saved);
  const words = new Uint32Array(buffer, byteOffset, Math.floor(byteLength / 4));
  if (words[Word.magic] !== MAGIC) throw new WishdirError('bad-file', 'not a saved world');
  if (words.length < HEADER_WORDS) throw damaged('its header is cut short');
  if (words[Word.version] !== VERSION) {
    const found = `a saved world of version ${words[Word.version]}`;
    throw new WishdirError('unsupported', `${found}, but this release reads version ${VERSION}; build it again`);
  }
  const lengths = [...words.subarray(Word.lengths, HEADER_WORDS)];
  const offsets = offsetsOf(lengths);
  const size = offsets[SECTIONS.length];
  if (size !== byteLength) throw damaged(`it has ${byteLength} bytes, but its header says ${size}`);
  if (checksum(words) !== words[Word.checksum]) throw damaged('its checksum does not match');

  const groups: Record<string, Record<string, NumberArray>> = {};
  for (const [at, { group, name, Type }] of SECTIONS.entries()) {
    groups[group] ??= {};
    groups[group][name] = new Type(buffer, byteOffset + offsets[at], lengths[at]);
  }
  return assemble(groups as Arrays);
}

function assemble({ solids, index, tree, triangles, spawns: { numbers } }: Arrays): World {
  const spawns = Array.from({ length: numbers.length / 4 }, (_, at): Spawn => {
    const [x, y, z, yaw] = numbers.subarray(4 * at);
    return { origin: [x, y, z], yaw };
  });
  return packWorld({
    ...solids,
    index,
    tree: tree.children.length > 0 ? { ...tree, queries: treeQueries } : null,
    mesh: triangles.corners.length > 0 ? new Mesh(triangles) : null,
    spawns,
  });
}

/** Typed arrays must start at a multiple of their size, so bytes that do not are the one case that is copied. */
function aligned(saved: ArrayBufferLike | Uint8Array): Uint8Array {
  if (ArrayBuffer.isView(saved)) return saved.byteOffset % 8 === 0 ? saved : new Uint8Array(saved);
  if (typeof saved?.byteLength !== 'number')
    throw new WishdirError('bad-usage', 'openWorld needs the bytes of a saved world');
  return new Uint8Array(saved);
}

/** Where each array starts, and last the size of the whole. */
function offsetsOf(lengths: readonly number[]): number[] {
  const padded = (bytes: number): number => 8 * Math.ceil(bytes / 8);
  const offsets = [padded(4 * HEADER_WORDS)];
  for (const [at, { Type }] of SECTIONS.entries())
    offsets.push(offsets[at] + padded(lengths[at] * Type.BYTES_PER_ELEMENT));
  return offsets;
}

function checksum(words: Uint32Array): number {
  let hash = MAGIC;
  for (let at = Word.lengths; at < words.length; at++) hash = mix(hash, words[at]);
  return hash >>> 0;
}

function damaged(cause: string): WishdirError {
  return new WishdirError('bad-file', `the saved world is damaged: ${cause}`);
}
