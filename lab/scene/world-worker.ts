// Builds the world and the picture of a file away from the page, since a large one takes seconds.

import { expose, transfer } from 'comlink';
import { type LevelData, meshWorld, saveWorld, type World } from 'wishdir';
import {
  extractPk3Map,
  listPk3Maps,
  readBrushJson,
  readBsp,
  readBspEntities,
  readBspSurfaces,
  readGlbMesh,
} from 'wishdir/formats';
import type { Shapes } from './scenery.ts';
import { mapShapes, worldShapes } from './shapes.ts';

interface PackedWorld {
  readonly saved: ArrayBuffer;
  readonly shapes: Shapes;
  readonly level?: LevelData;
  readonly warnings?: readonly string[];
  readonly maps?: readonly string[];
  readonly map?: string;
}

const packWorld = (world: World): PackedWorld => ({ saved: saveWorld(world), shapes: worldShapes(world) });

const packMap = (bytes: Uint8Array): PackedWorld => ({
  saved: saveWorld(readBsp(bytes)),
  shapes: mapShapes(readBspSurfaces(bytes)),
  level: readBspEntities(bytes),
});

async function read(file: File, wanted?: string): Promise<PackedWorld> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file.name.toLowerCase();
  if (name.endsWith('.json')) return packWorld(readBrushJson(bytes));
  if (name.endsWith('.glb')) {
    const mesh = await readGlbMesh(bytes);
    return { ...packWorld(meshWorld(mesh)), warnings: mesh.warnings };
  }
  if (!name.endsWith('.pk3')) return packMap(bytes);
  const maps = listPk3Maps(bytes);
  const map = maps.find((known) => known.toLowerCase() === wanted?.toLowerCase()) ?? maps[0];
  return { ...packMap(extractPk3Map(bytes, map)), maps, map };
}

/** The arrays are handed over, since copying them would hold up the page. */
async function pack(file: File, wanted?: string): Promise<PackedWorld> {
  const packed = await read(file, wanted);
  const arrays: ArrayBufferView[] = Object.values(packed.shapes).flatMap(Object.values);
  return transfer(packed, [...new Set([packed.saved, ...arrays.map(({ buffer }) => buffer)])]);
}

export type Pack = typeof pack;

expose(pack);
