import { fileCheck, unsupported } from '../../check.ts';
import type { World } from '../../collision/world.ts';
import { holdsMap } from '../../collision/world-data.ts';
import { located, quote } from '../../errors.ts';
import type { LevelData, Platform } from '../../level/data.ts';
import { isLevel } from '../../level/is-level.ts';
import type { Level } from '../../level/level.ts';
import { levelOfFormat1 } from './format-1.ts';
import { inlineWorld, parseWorld } from './inline-world.ts';

/** A level as a header holds it: the data that it was made from, with platforms' worlds written out. */
export function inlineLevel({ data }: Level): unknown {
  return { ...data, platforms: data.platforms.map(inlinePlatform) };
}

function inlinePlatform(platform: Platform, number: number): object {
  if (platform.world === undefined) return platform;
  if (!holdsMap(platform.world.collider)) return { ...platform, world: inlineWorld(platform.world) };
  unsupported(`platform ${quote(platform.name ?? number + 1)} is a whole map, which a run file cannot hold`);
}

/** Lays a header's level over a world, in place of any level that the world has. */
export async function parseLevel(json: unknown, format: unknown, world: World): Promise<Level> {
  const { createLevel } = await import('../../level/level.ts');
  return located('"level"', async () => {
    const data = fileCheck.object('a level', json) as LevelData;
    for (const platform of Array.isArray(data.platforms) ? data.platforms : []) {
      if (platform?.world !== undefined) platform.world = await parseWorld(platform.world);
    }
    return createLevel(isLevel(world) ? world.world : world, format === 1 ? levelOfFormat1(data) : data);
  });
}
