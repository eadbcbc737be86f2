import { createLevel, openWorld } from 'wishdir';
import { fileError } from '../shell/files.ts';
import { Thread } from '../shell/thread.ts';
import type { Scenery } from './scenery.ts';
import type { Pack } from './world-worker.ts';

export interface WorldFile extends Scenery {
  readonly file: File;
  /** Of a .pk3: all of its maps, and the one that was read. */
  readonly maps: readonly string[];
  readonly map?: string;
  /** What was left out. */
  readonly warnings: readonly string[];
}

/** Reads a .bsp, .pk3, .glb or .json in a worker. Of a .pk3 it reads `wanted`, or failing that the first map. */
export async function readWorldFile(file: File, wanted?: string): Promise<WorldFile> {
  const thread = new Thread<Pack>(new Worker(new URL('./world-worker.ts', import.meta.url), { type: 'module' }));
  try {
    const { saved, level, shapes, warnings = [], maps = [], map } = await thread.ask((pack) => pack(file, wanted));
    const world = openWorld(saved);
    return { file, world: level ? createLevel(world, level) : world, shapes, warnings, maps, map };
  } catch (cause) {
    throw fileError(file.name, cause);
  } finally {
    thread.stop();
  }
}
