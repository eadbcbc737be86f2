import { worldCheck as check, checkLimit } from '../../check.ts';
import type { Collider } from '../collider.ts';
import { checkPlainWorld, makeWorld, type Spawn, type World } from '../world.ts';
import { compoundCollider } from './collider.ts';
import { fixedPart, type Placement } from './fixed-part.ts';

const MAX_PARTS = 65_536;
const MAX_DEPTH = 8;
/** Each placing counts, so that a few nested lists cannot describe a vast world. */
const MAX_SOLIDS = 10_000_000;

/** A world, put somewhere within another. */
export interface PlacedWorld extends Placement {
  readonly name?: string;
  readonly world: World;
}

export interface CompoundWorldData {
  /** It stays where it is, and is the quickest to move in: make it the largest. */
  readonly base: World;
  readonly parts: readonly PlacedWorld[];
  /** By default, the base's. */
  readonly spawns?: readonly Spawn[];
}

/** Joins worlds of any kinds into one. One that is not turned can be placed any number of times, and is not copied. */
export function compoundWorld(data: CompoundWorldData): World {
  check.object('a compound world', data, ['base', 'parts', 'spawns']);
  const base = checkPlainWorld(data.base, '"base"');
  checkLimit(check.list('parts', data.parts).length, 'parts', MAX_PARTS);
  const colliders = check.each('part', data.parts, colliderOf);
  const solids = colliders.reduce((sum, collider) => sum + collider.solidCount, base.collider.solidCount);
  checkLimit(solids, 'solids, counting each placing', MAX_SOLIDS);
  const compound = compoundCollider(
    base.collider,
    check.each('part', data.parts, (placed, at) => fixedPart(colliders[at], placed)),
  );
  checkLimit(compound.depth, 'compound worlds within one another', MAX_DEPTH);
  return makeWorld(compound, data.spawns ?? base.spawns);
}

function colliderOf(placed: PlacedWorld): Collider {
  check.object('a part', placed, ['name', 'world', 'origin', 'angles', 'turnsHull']);
  const { collider } = checkPlainWorld(placed.world, 'it');
  return collider.solidCount > 0 ? collider : check.refuse('its world is empty');
}
