// Every kind of collider, for the few jobs that must know what is inside one: saving it, and describing it.

import type { BrushCollider } from './brush/collider.ts';
import type { Collider } from './collider.ts';
import type { CompoundCollider } from './compound/collider.ts';
import type { MeshCollider } from './mesh/collider.ts';
import type { World } from './world.ts';

export type AnyCollider = BrushCollider | MeshCollider | CompoundCollider;

export function byKind(collider: Collider): AnyCollider {
  return collider as AnyCollider;
}

/** Without a level's platforms. */
export function fixedCollider(world: World): AnyCollider {
  return byKind(('world' in world ? (world.world as World) : world).collider);
}
