import { worldCheck as check, checkLimit } from '../../check.ts';
import type { Triple } from '../../math/vec3.ts';
import type { Spawn, World } from '../world.ts';
import { checkPlainWorld, MAX_COORDINATE, makeWorld } from '../world.ts';
import type { Part } from './collider.ts';
import { compoundCollider, fixedPart } from './collider.ts';

const MAX_PARTS = 65_536;

/** A world, put somewhere within another. */
export interface PlacedWorld {
  readonly name?: string;
  readonly world: World;
  /** Where its own origin goes. */
  readonly origin?: Triple;
  /** Pitch, yaw and roll in degrees, about that point. */
  readonly angles?: Triple;
}

export interface CompoundWorldData {
  /** It stays where it is, and is the quickest to move in: make it the largest. */
  readonly base: World;
  readonly parts: readonly PlacedWorld[];
  /** By default, the base's. */
  readonly spawns?: readonly Spawn[];
}

/** Joins worlds of any kinds into one. A world can be placed any number of times, and is not copied. */
export function compoundWorld(data: CompoundWorldData): World {
  check.object('a compound world', data, ['base', 'parts', 'spawns']);
  const base = checkPlainWorld(data.base, '"base"');
  checkLimit(check.list('parts', data.parts).length, 'parts', MAX_PARTS);
  return makeWorld(compoundCollider(base.collider, check.each('part', data.parts, toPart)), data.spawns ?? base.spawns);
}

function toPart(placed: PlacedWorld): Part {
  check.object('a part', placed, ['name', 'world', 'origin', 'angles']);
  const { collider } = checkPlainWorld(placed.world, 'it');
  if (collider.solidCount === 0) check.refuse('its world is empty');
  const origin = check.point('origin', placed.origin ?? [0, 0, 0], MAX_COORDINATE);
  return fixedPart(collider, origin, check.point('angles', placed.angles ?? [0, 0, 0], MAX_COORDINATE));
}
