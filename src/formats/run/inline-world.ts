// The worlds that a header holds itself, so that the run needs no other file.

import type { Fields } from '../../check.ts';
import { fileCheck } from '../../check.ts';
import { builtInWorld, builtInWorldNames } from '../../collision/built-in.ts';
import type { PlacedWorld } from '../../collision/compound/compound-world.ts';
import { fixedCollider } from '../../collision/kinds.ts';
import type { MeshWorldData } from '../../collision/mesh/mesh-world.ts';
import type { World } from '../../collision/world.ts';
import { colliderData, holdsMap } from '../../collision/world-data.ts';
import { WishdirError } from '../../errors.ts';
import { worldFromJson } from '../brush-json.ts';
import { shortFloat } from '../json.ts';

/** At 14 characters a number, this many triangles still fit a line. */
const MAX_INLINE_SOLIDS = 500_000;

/** The name of a built-in world, or else the data from which this very one is built. */
export function inlineWorld(world: World): string | object {
  const collider = fixedCollider(world);
  if (holdsMap(collider)) needsPath('a map');
  if (collider.solidCount > MAX_INLINE_SOLIDS) needsPath(`a mesh of over ${MAX_INLINE_SOLIDS} triangles`);
  const data = dataOf(world);
  if (collider.kind !== 'brushes') return data;
  const text = JSON.stringify(data);
  return builtInWorldNames.find((name) => JSON.stringify(dataOf(builtInWorld(name))) === text) ?? data;
}

function dataOf(world: World): object {
  return { ...colliderData(fixedCollider(world), shortFloat), spawns: world.spawns };
}

export async function parseInlineWorld(json: Fields): Promise<World> {
  if ('base' in json) return parseCompound(json);
  if (!('parts' in json)) return worldFromJson(json);
  const { meshWorld } = await import('../../collision/mesh/mesh-world.ts');
  return meshWorld(fileCheck.object('a mesh world', json, ['parts', 'spawns']) as unknown as MeshWorldData);
}

async function parseCompound(json: Fields): Promise<World> {
  const { compoundWorld } = await import('../../collision/compound/compound-world.ts');
  const worldIn = (data: unknown): Promise<World> => parseInlineWorld(fileCheck.object("a compound's world", data));
  const parts: PlacedWorld[] = [];
  for (const part of fileCheck.list('parts', json.parts)) {
    const placed = fileCheck.object('a part', part);
    parts.push({ ...placed, world: await worldIn(placed.world) });
  }
  return compoundWorld({ ...json, base: await worldIn(json.base), parts });
}

export function needsPath(world: string): never {
  throw new WishdirError('bad-usage', `a run on ${world} must name the world's file: pass the "worldPath" option`);
}
