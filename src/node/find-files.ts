import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { aboutFile } from './files.ts';

/**
 * The files in and below a folder whose names match, in order. Hidden names and links to folders are
 * passed over. Any other path stands for itself, so that opening it tells what is wrong.
 */
export async function findFiles(path: string, pattern: RegExp): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  return found?.isDirectory() ? (await filesIn(path, pattern)).sort() : [path];
}

async function filesIn(folder: string, pattern: RegExp): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) =>
    Promise.reject(aboutFile(error, folder)),
  );
  const files: string[][] = [];
  for (const entry of entries) {
    if (entry.name.startsWith('.')) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(await filesIn(path, pattern));
    else if (pattern.test(entry.name)) files.push([path]);
  }
  return files.flat();
}
