import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, test } from 'vitest';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** A path among the recordings, maps and demos that live beside the checkout. */
export const reference = (...parts) => join(root, '..', 'shared', 'reference', ...parts);

export const hasReference = existsSync(reference());

/** The full path of a program on PATH, if it is there. */
export const findProgram = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

/**
 * A suite that needs something from outside the checkout. Without it the suite is skipped aloud,
 * or fails if WISHDIR_NO_SKIPS is set. Its body is not run then, so it may read files at once.
 */
export function describeIf(present, need, name, body) {
  if (present) return describe(name, body);
  if (process.env.WISHDIR_NO_SKIPS) {
    return test(name, () => {
      throw new Error(`needs ${need}, and skipping is not allowed`);
    });
  }
  process.stderr.write(`SKIPPED "${name}": needs ${need}\n`);
  return test.skip(name, () => {});
}

export const describeWithReference = (name, body) => describeIf(hasReference, '../shared', name, body);
