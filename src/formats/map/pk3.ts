import type { Bytes } from '../../bytes.ts';
import type { World } from '../../collision/world.ts';
import { located, quote } from '../../errors.ts';
import { type ArchivedFile, chooseMap, listArchive, playableMaps, shortNames } from '../archive.ts';
import { MAX_MAP_BYTES } from '../format.ts';
import { readBsp } from './bsp.ts';

/** The names of the maps in a `.pk3`, without folder or extension. Nothing is inflated. */
export function listPk3Maps(bytes: Bytes): string[] {
  return shortNames(playableMaps(bspFiles(bytes)));
}

/** Reads a map inside a `.pk3`. Its name, in any letter case, is needed only if there are several. */
export function readPk3(bytes: Bytes, mapName?: string): World {
  const { path, read } = chooseMap(bspFiles(bytes), mapName);
  return located(quote(path), () => readBsp(read(MAX_MAP_BYTES)));
}

/** The bytes of the `.bsp` that `readPk3` would read. */
export function extractPk3Map(bytes: Bytes, mapName?: string): Uint8Array {
  const { path, read } = chooseMap(bspFiles(bytes), mapName);
  return located(quote(path), () => read(MAX_MAP_BYTES));
}

function bspFiles(bytes: Bytes): ArchivedFile[] {
  return listArchive(bytes, '.pk3').filter(({ path }) => /\.bsp$/i.test(path));
}
