import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { getSystemErrorMap } from 'node:util';
import { fileCheck, usageCheck } from '../check.ts';
import { locate, quote, WishdirError } from '../errors.ts';
import { checkSize } from '../formats/format.ts';

export type Path = string | URL;

const PLAINER: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EISDIR: 'this is a folder, not a file',
  ENOTDIR: 'a part of the path is not a folder',
  ERR_INVALID_ARG_VALUE: 'this is not a valid path',
};

export function pathOf(path: Path): string {
  if (typeof path === 'string') return path;
  if (path instanceof URL && path.protocol === 'file:') return fileURLToPath(path);
  usageCheck.refuse(`expected a path or a file: URL, not ${quote(path)}`);
}

/** One of our errors with the file's name before it. The system's errors become ours; any other is a bug, and stays. */
export function aboutFile(error: unknown, path: string): unknown {
  const { code = '', errno = 0, syscall } = error as NodeJS.ErrnoException;
  const cause = PLAINER[code] ?? (syscall && getSystemErrorMap().get(errno)?.[1]);
  return cause ? new WishdirError('io', `${path}: ${cause}`, { cause: error }) : locate(error, path);
}

/** Reads a file that is not empty and within `maxBytes`. Every error names the file. */
export function readFileBytes(path: string, maxBytes: number): Promise<Uint8Array> {
  return readBytes(path, maxBytes).catch((error) => Promise.reject(aboutFile(error, path)));
}

async function readBytes(path: string, maxBytes: number): Promise<Uint8Array> {
  const { size } = await stat(path);
  checkSize(size, 'such a file', maxBytes);
  // A file comes as one chunk. A pipe or a device states no size, so it is counted as it comes.
  const chunks: Buffer[] = [];
  let total = 0;
  for await (const chunk of createReadStream(path, size > 0 ? { highWaterMark: size, end: size - 1 } : {})) {
    total += chunk.length;
    checkSize(total, 'such a file', maxBytes);
    chunks.push(chunk);
  }
  if (total === 0) fileCheck.refuse('the file is empty');
  const { buffer, byteOffset } = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
  return new Uint8Array(buffer, byteOffset, total);
}
