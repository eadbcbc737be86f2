import { wrap } from 'comlink';
import { createLevel, openWorld } from 'wishdir';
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
  const worker = new Worker(new URL('./world-worker.ts', import.meta.url), { type: 'module' });
  const broken = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('the part of the lab that reads maps did not load; reload the page'));
  });
  try {
    const packed = await Promise.race([wrap<Pack>(worker)(file, wanted), broken]);
    const { saved, level, surfaces, warnings = [], maps = [], map } = packed;
    const world = openWorld(saved);
    return { file, world: level ? createLevel(world, level) : world, surfaces, warnings, maps, map };
  } catch (cause) {
    throw new Error(`${file.name}: ${(cause as Error).message}`, { cause });
  } finally {
    worker.terminate();
  }
}
