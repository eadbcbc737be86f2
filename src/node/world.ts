import { realpath } from 'node:fs/promises';
import { extname, isAbsolute, join } from 'node:path';
import { builtInWorldNames } from '../collision/built-in.ts';
import type { World } from '../collision/world.ts';
import { unknownName, WishdirError } from '../errors.ts';
import { MAX_BRUSH_JSON_BYTES, readBrushJson } from '../formats/brush-json.ts';
import { findBuiltInWorld } from '../formats/run/header.ts';
import { MIB } from '../formats/run/limits.ts';
import { isLevel } from '../level/is-level.ts';
import type { Level } from '../level/level.ts';
import { aboutFile, loadFile, type Path, pathOf } from './files.ts';

/** The largest file that Node reads at once. */
const MAX_FILE_BYTES = 2047 * MIB;

/** Enough for a folder that mixes a few maps, without keeping every map of a large one. */
const CACHED_WORLDS = 16;

type Loader = (path: string, options: LoadWorldOptions & { readonly map?: string }) => Promise<World>;

/** By extension. Each reader is imported when it is first needed. */
const LOADERS: Readonly<Record<string, Loader>> = {
  '.json': (path) => loadFile(path, MAX_BRUSH_JSON_BYTES, readBrushJson),
  '.bsp': async (path) => {
    const [{ readBsp }, { MAX_MAP_BYTES }] = await Promise.all([
      import('../formats/map/bsp.ts'),
      import('../formats/map/lumps.ts'),
    ]);
    return loadFile(path, MAX_MAP_BYTES, readBsp);
  },
  '.pk3': async (path, { map }) => {
    const { readPk3 } = await import('../formats/map/pk3.ts');
    return loadFile(path, MAX_FILE_BYTES, (bytes) => readPk3(bytes, map));
  },
  '.glb': async (path, { warn }) => {
    const [{ readGlbMesh }, { meshWorld }] = await Promise.all([
      import('../formats/gltf/index.ts'),
      import('../collision/mesh-world.ts'),
    ]);
    return loadFile(path, MAX_FILE_BYTES, async (bytes) => {
      const mesh = await readGlbMesh(bytes);
      for (const warning of mesh.warnings) warn?.(`${path}: ${warning}`);
      return meshWorld(mesh);
    });
  },
};

export interface WorldFile {
  /** Absolute, with links followed. */
  readonly path: string;
  /** The map's name, if the file is an archive. */
  readonly map?: string;
}

/** Worlds are plain data, so where each came from is kept beside it, for saving runs that were played on it. */
const files = new WeakMap<World, WorldFile>();

export function fileOfWorld(world: World): WorldFile | undefined {
  return files.get(isLevel(world) ? world.world : world);
}

export interface LoadWorldOptions {
  /** What a relative path starts from. The working folder by default. */
  readonly folder?: string;
  /** Pass the same map to many calls, and a file that they share is read once. */
  readonly cache?: Map<string, World>;
  /** Is told of each part of a level that was left out. */
  readonly warn?: (message: string) => void;
}

/** Loads a built-in world by name, or a brush `.json`, a `.bsp`, a `.glb` or a map in an archive: `pak.pk3#map`. */
export async function loadWorld(name: Path, { folder, cache, warn }: LoadWorldOptions = {}): Promise<World> {
  const typed = pathOf(name);
  const builtIn = findBuiltInWorld(typed);
  if (builtIn !== undefined) return builtIn;

  const [, file = typed, map] = /^(.*\.pk3)#([^#/]+)$/i.exec(typed) ?? [];
  const extension = extname(file).toLowerCase();
  const load = LOADERS[extension] ?? refuseName(typed, extension);
  const path = folder === undefined || isAbsolute(file) ? file : join(folder, file);
  const real = await realpath(path).catch((error) => Promise.reject(aboutFile(error, path)));
  const key = `${real}#${map ?? ''}`;
  const world = cache?.get(key) ?? (await load(path, { map, warn }));
  files.set(world, { path: real, map });
  if (cache !== undefined) remember(cache, key, world);
  return world;
}

/** Loads a `.bsp`, or a map in an archive, with its jump pads, teleporters, timers and platforms. */
export async function loadLevel(name: Path, options: LoadWorldOptions = {}): Promise<Level> {
  const world = await loadWorld(name, options);
  const file = fileOfWorld(world);
  if (file === undefined || world.tree === null) {
    throw new WishdirError('unsupported', `${pathOf(name)}: only a .bsp map has triggers of its own`);
  }
  const [{ extractPk3Map, readBspEntities }, { createLevel }] = await Promise.all([
    import('../formats/map/index.ts'),
    import('../level/level.ts'),
  ]);
  return loadFile(file.path, MAX_FILE_BYTES, (bytes) => {
    const map = /\.pk3$/i.test(file.path) ? extractPk3Map(bytes, file.map) : bytes;
    return createLevel(world, readBspEntities(map));
  });
}

function remember(cache: Map<string, World>, key: string, world: World): void {
  cache.delete(key);
  cache.set(key, world);
  if (cache.size > CACHED_WORLDS) cache.delete(cache.keys().next().value as string);
}

function refuseName(typed: string, extension: string): never {
  const kinds = Object.keys(LOADERS).join(', ');
  if (extension === '') {
    const cause = unknownName('world', typed, builtInWorldNames);
    throw new WishdirError('bad-world', `${cause} (a world's file ends in ${kinds})`);
  }
  throw new WishdirError('unsupported', `${typed}: a world's file must end in one of ${kinds}`);
}
