import { type BigIntStats, constants, createWriteStream, rmSync, type WriteStream } from 'node:fs';
import { access, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { WishdirError } from '../errors.ts';
import { withoutGz } from '../formats/format.ts';
import { aboutFile, type Path, pathOf } from './files.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const HELD_CODES = ['EPERM', 'EBUSY', 'EACCES'];

type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export interface WriteWholeOptions {
  /** Files that must not be replaced, under any of their names. */
  readonly inputs?: readonly Path[];
}

/**
 * Writes a file whole or not at all: after an error, a full disk or Ctrl+C, what was there before is
 * still there. A name that ends in `.gz` is gzipped. Devices and pipes are written straight, and
 * `-` is standard output.
 */
export async function writeWhole(
  file: Path,
  content: string | Uint8Array | Pieces,
  { inputs = [] }: WriteWholeOptions = {},
): Promise<void> {
  const path = pathOf(file);
  const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  try {
    if (isStandardOutput(path)) return await pipeline(pieces, process.stdout, { end: false });
    const old = await statIfThere(path);
    if (old !== undefined && !old.isFile()) return await writePieces(pieces, path, path);
    if (old !== undefined) await checkReplaceable(path, old, inputs);
    await replace(pieces, path, old);
  } catch (error) {
    // Errors of ours come from making the content, and already name their own file.
    throw error instanceof WishdirError ? error : aboutFile(error, `cannot write ${path}`);
  }
}

/** Throws what `writeWhole` would for this name, as far as that can be told beforehand. */
export async function checkWritable(path: string, { inputs = [] }: WriteWholeOptions = {}): Promise<void> {
  if (isStandardOutput(path)) return;
  try {
    const old = await statIfThere(path);
    if (old === undefined) await access(dirname(path), constants.W_OK);
    else if (old.isFile()) await checkReplaceable(path, old, inputs);
    else if (old.isDirectory()) await open(path, 'r+');
  } catch (error) {
    throw error instanceof WishdirError ? error : aboutFile(error, `cannot write ${path}`);
  }
}

export function isStandardOutput(path: string): boolean {
  return path === '-' || path === '/dev/stdout';
}

/** Windows numbers its files with 64 bits, and two such numbers can round to the same double. */
function statIfThere(path: Path): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}

async function checkReplaceable(path: string, old: BigIntStats, inputs: readonly Path[]): Promise<void> {
  for (const input of inputs) {
    const other = await statIfThere(input);
    if (other?.ino !== old.ino || other.dev !== old.dev) continue;
    // Some network drives give every file the number 0.
    if (old.ino !== 0n || (await realpath(input)) === (await realpath(path))) {
      throw new WishdirError('bad-usage', `cannot write ${path}: it would replace the input ${pathOf(input)}`);
    }
  }
  // Renaming would get round a file's being read-only.
  await access(path, constants.W_OK);
}

async function writePieces(pieces: Pieces, path: string, finalName: string): Promise<void> {
  // It must be there already, so that a draft that a signal has just removed is not made again.
  const file = (): WriteStream => createWriteStream(path, { flags: 'r+' });
  if (!/\.gz$/i.test(finalName)) return pipeline(pieces, file());
  const { createGzip } = await import('node:zlib');
  return pipeline(pieces, createGzip(), file());
}

/** Fills a draft beside the target, then renames it, which the system does in one step. */
async function replace(pieces: Pieces, path: string, old: BigIntStats | undefined): Promise<void> {
  // A link keeps pointing where it did.
  const target = old === undefined ? path : await realpath(path);
  const draft = join(dirname(target), `.wishdir-${Math.random().toString(36).slice(2)}.tmp`);
  const mode = old && Number(old.mode);
  const keep = discardOnExit(draft);
  try {
    const handle = await open(draft, 'wx', mode);
    try {
      await writePieces(pieces, draft, path);
      if (mode !== undefined) await handle.chmod(mode);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(draft, target).catch((error) => keepBeside(draft, target, error));
  } catch (error) {
    await rm(draft).catch(() => {});
    throw error;
  } finally {
    keep();
  }
}

/** Windows replaces no file that another program has open, as a spreadsheet does. The work is not lost for that. */
async function keepBeside(draft: string, target: string, cause: NodeJS.ErrnoException): Promise<never> {
  if (!HELD_CODES.includes(cause.code ?? '')) throw cause;
  const stemLength = withoutGz(target).length - extname(withoutGz(target)).length;
  const numbered = (copy: number): string => `${target.slice(0, stemLength)}-${copy}${target.slice(stemLength)}`;
  let copy = 2;
  while (await statIfThere(numbered(copy))) copy++;
  await rename(draft, numbered(copy));
  const message = `cannot replace ${target}, which may be open in another program; the result is in ${numbered(copy)}`;
  throw new WishdirError('io', message, { cause });
}

/** Removes a file if the process ends or is stopped, until the returned function is called. */
function discardOnExit(path: string): () => void {
  const discard = (): void => rmSync(path, { force: true });
  const onSignal = (signal: NodeJS.Signals): void => {
    // A program with a handler of its own decides for itself whether to end.
    if (!process.listeners(signal).every((listener) => 'discardsDraft' in listener)) return;
    discard();
    release();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
  onSignal.discardsDraft = true;
  const release = (): void => {
    process.off('exit', discard);
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  };
  process.on('exit', discard);
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  return release;
}
