// A header's world: a name, a path, or the data itself, so that the run needs no other file.

import { type Fields, fileCheck, unsupported, usageCheck, worldCheck } from '../../check.ts';
import { builtInWorld, builtInWorldNames } from '../../collision/built-in.ts';
import type { Collider } from '../../collision/collider.ts';
import type { PlacedWorld } from '../../collision/compound/compound-world.ts';
import type { MeshWorldData } from '../../collision/mesh/mesh-world.ts';
import type { World } from '../../collision/world.ts';
import { fixedCollider } from '../../collision/world.ts';
import { colliderData, holdsMap } from '../../collision/world-data.ts';
import { located, quote } from '../../errors.ts';
import { worldFromJson } from '../brush-json.ts';
import { shortFloat } from '../json.ts';

/** At 14 characters a number, this many triangles still fit a line. */
const MAX_INLINE_SOLIDS = 500_000;

type LoadWorld = (path: string) => World | Promise<World>;

/** The built-in world of that name, in any letter case. */
export function findBuiltInWorld(typed: string): World | undefined {
  const name = builtInWorldNames.find((known) => known === typed.trim().toLowerCase());
  return name && builtInWorld(name);
}

/** The path, a built-in world's name, or the data that builds this very world. A compound's path is its base's. */
export function inlineWorld(world: World, path?: string): string | object {
  const collider = fixedCollider(world);
  if (collider.kind === 'compound' && collider.parts.some((part) => holdsMap(part.collider))) {
    unsupported('a run file can hold a map as the base of a compound, but not as a part');
  }
  if (path !== undefined) {
    if (collider.kind !== 'compound') return path;
    return { ...dataOf({ ...collider, base: builtInWorld('empty').collider } as Collider, world), base: path };
  }
  if (holdsMap(collider)) needsPath('a map');
  if (collider.solidCount > MAX_INLINE_SOLIDS) needsPath(`over ${MAX_INLINE_SOLIDS} triangles`);
  const data = dataOf(collider, world);
  if (collider.kind !== 'brushes') return data;
  const text = JSON.stringify(data);
  const isSame = (other: World): boolean => JSON.stringify(dataOf(other.collider, other)) === text;
  return builtInWorldNames.find((name) => isSame(builtInWorld(name))) ?? data;
}

function dataOf(collider: Collider, { spawns }: World): object {
  return { ...colliderData(collider, shortFloat), spawns };
}

export async function parseWorld(given: unknown, loadWorld?: LoadWorld): Promise<World> {
  if (typeof given === 'string') {
    const world = findBuiltInWorld(given) ?? (await loadWorld?.(given));
    return (
      world ?? worldCheck.refuse(`the world ${quote(given)} is not built in; pass a "world" or "loadWorld" option`)
    );
  }
  const json = fileCheck.object('"world", if not a name or a path,', given);
  if ('base' in json) return parseCompound(json, loadWorld);
  if (!('parts' in json)) return worldFromJson(json);
  const { meshWorld } = await import('../../collision/mesh/mesh-world.ts');
  return meshWorld(fileCheck.object('a mesh world', json, ['parts', 'spawns']) as unknown as MeshWorldData);
}

async function parseCompound(json: Fields, loadWorld?: LoadWorld): Promise<World> {
  const { compoundWorld } = await import('../../collision/compound/compound-world.ts');
  const parts: PlacedWorld[] = [];
  for (const part of fileCheck.list('parts', json.parts)) {
    const parse = async (): Promise<PlacedWorld> => {
      const placed = fileCheck.object('a part', part);
      return { ...placed, world: await parseWorld(placed.world) };
    };
    parts.push(await located(`part ${parts.length + 1}`, parse));
  }
  return compoundWorld({ ...json, base: await parseWorld(json.base, loadWorld), parts });
}

export function needsPath(world: string): never {
  usageCheck.refuse(`a run on ${world} must name the world's file: pass the "worldPath" option`);
}
