import crc32 from 'crc-32';
import { type UnzipFileFilter, type Unzipped, unzipSync } from 'fflate';
import { asBytes, type Bytes } from '../../bytes.ts';
import type { World } from '../../collision/world.ts';
import { locate, quote, WishdirError } from '../../errors.ts';
import { readBsp } from './bsp.ts';
import { MAX_MAP_BYTES } from './lumps.ts';

/** Quake 3 reads no archive with more files than a plain zip can count. */
const MAX_FILES = 65535;
const MAPS_IN_A_MESSAGE = 60;

/** A record of the archive's directory: how it begins, where its checksum is, and its shortest length. */
const RECORD_MAGIC = 0x02014b50;
const RECORD_CHECKSUM = 16;
const RECORD_BYTES = 46;

const MAP_FILE = /\.bsp$/i;
/** What macOS adds to an archive beside each file. */
const RESOURCE_FORK = /(^|\/)\._/;

/** The names of the maps in a `.pk3`, without folder or extension. Nothing is inflated. */
export function listPk3Maps(bytes: Bytes): string[] {
  return mapPaths(bytes).map(nameOf);
}

/** Reads a map inside a `.pk3`. Its name, in any letter case, is needed only if there are several. */
export function readPk3(bytes: Bytes, mapName?: string): World {
  const path = choose(mapPaths(bytes), mapName);
  const map = inflate(bytes, path);
  try {
    return readBsp(map);
  } catch (error) {
    throw locate(error, quote(path));
  }
}

/** The bytes of the `.bsp` that `readPk3` would read. */
export function extractPk3Map(bytes: Bytes, mapName?: string): Uint8Array {
  return inflate(bytes, choose(mapPaths(bytes), mapName));
}

function mapPaths(bytes: Bytes): string[] {
  const paths = new Set<string>();
  unzip(bytes, ({ name }) => {
    if (MAP_FILE.test(name) && !RESOURCE_FORK.test(name)) paths.add(name);
    return false;
  });
  return [...paths];
}

function nameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).replace(MAP_FILE, '');
}

function choose(paths: readonly string[], mapName: string | undefined): string {
  if (paths.length === 0) throw new WishdirError('bad-file', 'the archive holds no .bsp map');
  if (mapName === undefined && paths.length === 1) return paths[0];
  const wanted = mapName === undefined ? undefined : nameOf(mapName).toLowerCase();
  const path = paths.find((candidate) => nameOf(candidate).toLowerCase() === wanted);
  if (path !== undefined) return path;

  const names = paths.slice(0, MAPS_IN_A_MESSAGE).map((candidate) => quote(nameOf(candidate)));
  if (paths.length > names.length) names.push('…');
  const cause = mapName === undefined ? `holds ${paths.length} maps` : `has no map ${quote(mapName)}`;
  throw new WishdirError('bad-usage', `the archive ${cause}; name one of ${names.join(', ')}`);
}

function inflate(bytes: Bytes, path: string): Uint8Array {
  let found = false;
  const files = unzip(bytes, ({ name, originalSize }) => {
    if (found || name !== path) return false;
    if (originalSize > MAX_MAP_BYTES) {
      throw new WishdirError('too-large', `${quote(path)} is ${originalSize} bytes; the limit is ${MAX_MAP_BYTES}`);
    }
    found = true;
    return true;
  });
  if (!listsChecksum(asBytes(bytes, 'bad-usage', 'an archive'), crc32.buf(files[path]))) {
    throw new WishdirError('bad-file', `the archive is corrupt: ${quote(path)} does not match its checksum`);
  }
  return files[path];
}

/** fflate neither checks a file's checksum nor tells it, and a map with one wrong bit often still loads. */
function listsChecksum(archive: Uint8Array, checksum: number): boolean {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.byteLength);
  for (let at = archive.length - RECORD_BYTES; at >= 0; at--) {
    if (view.getInt32(at, true) === RECORD_MAGIC && view.getInt32(at + RECORD_CHECKSUM, true) === checksum) return true;
  }
  return false;
}

function unzip(archive: Bytes, isWanted: UnzipFileFilter): Unzipped {
  const bytes = asBytes(archive, 'bad-usage', 'an archive');
  if (bytes.length === 0) throw new WishdirError('bad-file', 'the archive is empty');
  let files = 0;
  const filter: UnzipFileFilter = (file) => {
    if (++files > MAX_FILES) throw new WishdirError('too-large', `the archive lists over ${MAX_FILES} files`);
    return isWanted(file);
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (cause) {
    if (cause instanceof WishdirError) throw cause;
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new WishdirError('bad-file', `the archive is cut, corrupt or no zip file (${detail})`, { cause });
  }
}
