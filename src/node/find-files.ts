import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { aboutFile } from './files.ts';

type NameTest = (name: string) => boolean;

export const isRunName = (name: string): boolean => /\.jsonl(\.gz)?$/i.test(name);

/**
 * The files in and below a folder whose names are wanted, in order. Hidden names and links to folders are
 * passed over. Any other path stands for itself, so that opening it tells what is wrong.
 */
export async function findFiles(path: string, isWanted: NameTest): Promise<string[]> {
  const found = await stat(path).catch(() => undefined);
  return found?.isDirectory() ? (await filesIn(path, isWanted)).sort() : [path];
}

async function filesIn(folder: string, isWanted: NameTest): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) =>
    Promise.reject(aboutFile(error, folder)),
  );
  const files: string[][] = [];
  for (const entry of entries) {
    if (entry.name.startsWith('.')) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(await filesIn(path, isWanted));
    else if (isWanted(entry.name)) files.push([path]);
  }
  return files.flat();
}
