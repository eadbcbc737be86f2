// Builds the world of a file away from the page, since a large one takes seconds.

import { expose } from 'comlink';
import { type LevelData, meshWorld, saveWorld } from 'wishdir';
import {
  extractPk3Map,
  listPk3Maps,
  type MapSurfaces,
  readBrushJson,
  readBsp,
  readBspEntities,
  readBspSurfaces,
  readGlbMesh,
} from 'wishdir/formats';

export interface PackedWorld {
  readonly saved: ReturnType<typeof saveWorld>;
  readonly surfaces?: MapSurfaces;
  readonly level?: LevelData;
  readonly warnings?: readonly string[];
  readonly maps?: readonly string[];
  readonly map?: string;
}

const packMap = (bytes: Uint8Array): PackedWorld => ({
  saved: saveWorld(readBsp(bytes)),
  surfaces: readBspSurfaces(bytes),
  level: readBspEntities(bytes),
});

async function pack(file: File, wanted?: string): Promise<PackedWorld> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const name = file.name.toLowerCase();
  if (name.endsWith('.json')) return { saved: saveWorld(readBrushJson(bytes)) };
  if (name.endsWith('.glb')) {
    const mesh = await readGlbMesh(bytes);
    return { saved: saveWorld(meshWorld(mesh)), warnings: mesh.warnings };
  }
  if (!name.endsWith('.pk3')) return packMap(bytes);
  const maps = listPk3Maps(bytes);
  const map = maps.find((known) => known.toLowerCase() === wanted?.toLowerCase()) ?? maps[0];
  return { ...packMap(extractPk3Map(bytes, map)), maps, map };
}

export type Pack = typeof pack;

expose(pack);
