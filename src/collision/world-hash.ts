import type { AnyCollider } from './kinds.ts';
import { byKind, fixedCollider } from './kinds.ts';
import type { World } from './world.ts';
import { checkWorld } from './world.ts';

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * Eight hex digits that change when a solid is added, removed, or moved by a unit, so that a record can tell
 * whether it was set in this layout. Users store it, so it must never change. A level's platforms do not count.
 */
export function worldHash(world: World): string {
  return (hashOf(fixedCollider(checkWorld(world, 'worldHash')), FNV_OFFSET) >>> 0).toString(16).padStart(8, '0');
}

function hashOf(collider: AnyCollider, before: number): number {
  const add = (hash: number, value: number): number => Math.imul(hash ^ Math.round(value), FNV_PRIME);
  if (collider.kind !== 'compound') return collider.solids.bounds.reduce(add, before);
  return collider.parts.reduce(
    (hash, { collider: part, pose }) => [...pose.origin, ...pose.angles].reduce(add, hashOf(byKind(part), hash)),
    hashOf(byKind(collider.base), before),
  );
}
