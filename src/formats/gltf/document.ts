// Opens a .glb with the library, once its tables have been cut down to the geometry and checked for size.

import { asBytes, type Bytes, viewOf } from '../../bytes.ts';
import { fileCheck as check, checkLimit, unsupported } from '../../check.ts';
import { quote } from '../../errors.ts';
import { Accessor, type Document, GLB_BUFFER, type GLTF, Logger, WebIO } from '../../vendor/gltf-transform.ts';
import { beginning } from '../format.ts';

const INSTANCING = 'EXT_mesh_gpu_instancing';

/** Of nodes, meshes, primitives, materials, accessors and buffer views, each. */
const MAX_TABLE_LENGTH = 250_000;
/** Accessors may overlap, but geometry this many times the size of its file is no real level. */
const MAX_UNPACKING = 16;
/** The file's header, with that of its first chunk. */
const HEADER_BYTES = 20;
const CHUNK_HEADER_BYTES = 8;
const BINARY_CHUNK = 0x004e4942;
const COMPRESSIONS = new Map([
  ['KHR_draco_mesh_compression', 'Draco'],
  ['EXT_meshopt_compression', 'meshopt'],
  ['KHR_meshopt_compression', 'meshopt'],
]);

/** Extensions that bear only on looks, or that are read here. A file that requires another may hold any shape. */
const HARMLESS =
  /^[A-Z]+_(materials?_|textures?_|lights?_|techniques_|animation_|xmp|mesh_quantization$|mesh_gpu_instancing$|node_visibility$)/;

export interface Glb {
  readonly document: Document;
  /** The library drops extensions that it has no plug-in for, so instances are read from here. */
  readonly json: GLTF.IGLTF;
}

export async function openGlb(file: Bytes): Promise<Glb> {
  const bytes = asBytes(file, 'bad-usage', 'a .glb');
  checkHeader(bytes);
  const { json: whole, resources } = splitChunks(bytes);
  checkExtensions(whole);
  const json = geometryOnly(whole);
  if (json.buffers?.some(({ uri }) => uri !== undefined && !uri.startsWith('data:'))) {
    unsupported('its buffers are in other files; nothing is fetched, so export it with its geometry embedded');
  }
  checkSizes(json, bytes.length);
  // This call fetches nothing.
  const document = await new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readJSON({ json, resources });
  return { document, json };
}

/** The library's own split refuses a file whose images lie elsewhere, though collision needs none. */
function splitChunks(bytes: Uint8Array): { json: GLTF.IGLTF; resources: Record<string, Uint8Array<ArrayBuffer>> } {
  const view = viewOf(bytes);
  const end = HEADER_BYTES + view.getUint32(HEADER_BYTES - CHUNK_HEADER_BYTES, true);
  const json = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, end)));
  const start = end + CHUNK_HEADER_BYTES;
  if (start > bytes.length || view.getUint32(end + 4, true) !== BINARY_CHUNK) return { json, resources: {} };
  // A copy, since the library reads it as words, which must be aligned.
  const binary = new Uint8Array(bytes.subarray(start, start + view.getUint32(end, true)));
  return { json, resources: { [GLB_BUFFER]: binary } };
}

function checkHeader(bytes: Uint8Array): void {
  if (bytes.length === 0) check.refuse('the file is empty');
  const start = beginning(bytes, HEADER_BYTES);
  if (/^\W*\{/.test(start)) unsupported('this is text, such as a .gltf; export it as .glb');
  if (!start.startsWith('glTF')) check.refuse('not a .glb file: it does not start with "glTF"');
  const header = viewOf(bytes);
  if (bytes.length < HEADER_BYTES || bytes.length < header.getUint32(8, true)) {
    check.refuse(`the file is cut short after ${bytes.length} bytes`);
  }
  const version = header.getUint32(4, true);
  if (version !== 2) unsupported(`glTF version ${version}; only version 2 is read`);
}

function checkExtensions({ extensionsRequired = [] }: GLTF.IGLTF): void {
  const needed = extensionsRequired.find((extension) => !HARMLESS.test(extension));
  if (needed === undefined) return;
  if (COMPRESSIONS.has(needed))
    unsupported(`it is compressed with ${COMPRESSIONS.get(needed)}; export it uncompressed`);
  unsupported(`it requires the extension ${quote(needed)}, which is not read; export it without`);
}

/** Leaves out textures, animations, normals and the like, which cost time and could fail for no reason of ours. */
function geometryOnly(json: GLTF.IGLTF): GLTF.IGLTF {
  const { asset, scene, scenes, buffers } = json;
  const { bufferViews = [], nodes = [], meshes = [], materials = [], accessors = [] } = json;
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  const tables = { nodes, meshes, primitives, materials, accessors, 'buffer views': bufferViews };
  for (const [name, { length }] of Object.entries(tables)) checkLimit(length, name, MAX_TABLE_LENGTH);
  const used = new Set([
    ...primitives.flatMap(({ attributes, indices }) => [attributes.POSITION, indices]),
    ...nodes.flatMap((node) => Object.values(instanceAccessors(node) ?? {})),
  ]);
  for (const number of used) {
    if (number === undefined || accessors[number] !== undefined) continue;
    check.refuse(`accessor ${quote(number)} is used, but the file has only ${accessors.length}`);
  }
  const unused: GLTF.IAccessor = { type: 'SCALAR', componentType: 5126, count: 0 };
  return {
    asset,
    scene,
    scenes,
    buffers,
    bufferViews,
    nodes: nodes.map(({ skin, camera, ...node }) => node),
    materials: materials.map(({ name, extras }) => ({ name, extras })),
    accessors: accessors.map((accessor, number) => (used.has(number) ? withSparseOffsets(accessor) : unused)),
    meshes: meshes.map(({ name, extras, primitives }) => ({ name, extras, primitives: primitives.flatMap(shapeOf) })),
  };
}

function shapeOf({ attributes, indices, material, mode, extras }: GLTF.IMeshPrimitive): GLTF.IMeshPrimitive[] {
  const { POSITION } = attributes;
  return POSITION === undefined ? [] : [{ attributes: { POSITION }, indices, material, mode, extras }];
}

/** Where these are left out the library takes the accessor's own offset, but they are 0. */
function withSparseOffsets({ sparse, ...accessor }: GLTF.IAccessor): GLTF.IAccessor {
  if (sparse === undefined) return accessor;
  const indices = { byteOffset: 0, ...sparse.indices };
  return { ...accessor, sparse: { count: sparse.count, indices, values: { byteOffset: 0, ...sparse.values } } };
}

/** The accessors of a node's instances, by the name of what they hold. */
export function instanceAccessors(node: GLTF.INode): Record<string, number> | undefined {
  return (node.extensions?.[INSTANCING] as { attributes?: Record<string, number> } | undefined)?.attributes;
}

function checkSizes({ accessors = [], bufferViews = [] }: GLTF.IGLTF, fileSize: number): void {
  let total = 0;
  for (const [number, { type, componentType, count, sparse, bufferView, byteOffset = 0 }] of accessors.entries()) {
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    const view = bufferView === undefined ? undefined : bufferViews[bufferView];
    const end = byteOffset + (count - 1) * (view?.byteStride ?? size) + size;
    const counted = Number.isInteger(count) && count >= 0 && (sparse === undefined || sparse.count <= count);
    if (!counted || (view !== undefined && end > view.byteLength)) {
      check.refuse(`accessor ${number} has a count of ${quote(count)}, which its data does not fill`);
    }
    total += count * size;
  }
  checkLimit(total, `bytes of geometry, once it unpacks from ${fileSize}`, MAX_UNPACKING * fileSize);
}
