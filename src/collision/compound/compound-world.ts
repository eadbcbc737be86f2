import { worldCheck as check, checkLimit } from '../../check.ts';
import type { Triple } from '../../math/vec3.ts';
import { boundsOf } from '../box-index.ts';
import { brushWorld, materialOf } from '../brush/brush-world.ts';
import type { Collider } from '../collider.ts';
import { Contents } from '../contents.ts';
import { facesOf } from '../faces.ts';
import { meshWorld } from '../mesh/mesh-world.ts';
import { checkPlainWorld, MAX_COORDINATE, makeWorld, type Spawn, type World } from '../world.ts';
import { compoundCollider, type Part } from './collider.ts';
import { Pose } from './pose.ts';

const MAX_PARTS = 65_536;
const MAX_DEPTH = 8;
/** Each placing counts, so that a few nested lists cannot describe a vast world. */
const MAX_SOLIDS = 10_000_000;

/** Where a part that never moves is put. */
export interface Placement {
  /** Where its own origin goes. */
  readonly origin?: Triple;
  /** Pitch, yaw and roll in degrees, about that point. */
  readonly angles?: Triple;
  /** The player's box turns with it, as with Quake 3's movers. Otherwise a turned part becomes triangles. */
  readonly turnsHull?: boolean;
}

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

export function fixedPart(collider: Collider, { origin = [0, 0, 0], angles = [0, 0, 0], turnsHull }: Placement): Part {
  const pose = new Pose();
  pose.origin.set(check.point('origin', origin, MAX_COORDINATE));
  pose.turn(check.point('angles', angles, MAX_COORDINATE));
  const corners = Array.from({ length: 8 }, (_, corner) =>
    pose.pointToWorld([0, 1, 2].map((axis) => collider.bounds[axis + 3 * ((corner >> axis) & 1)])),
  );
  const upright = check.flag('turnsHull', turnsHull) || !pose.isTurned ? undefined : asTriangles(collider, pose);
  return { collider, pose, upright, range: Float32Array.from(boundsOf(corners)), solidOnly: false };
}

/** What `fixedPart` makes this part from. `round` may shorten each float32 for printing. */
export function placementOf({ pose, upright }: Part, round: (value: number) => number = Number): Placement {
  const turnsHull = (pose.isTurned && upright === undefined) || undefined;
  return { origin: Array.from(pose.origin, round), angles: Array.from(pose.angles, round), turnsHull };
}

/** A brush has bevels only for a box that lies along its own axes. Triangles need none. */
function asTriangles(collider: Collider, pose: Pose): Collider {
  const bySurface = new Map<number, number[]>();
  for (const { corners, contents, surface } of facesOf(collider, pose)) {
    if ((contents & Contents.blocking) === 0) continue;
    const positions = bySurface.get(surface) ?? [];
    bySurface.set(surface, positions);
    for (let at = 2; at < corners.length; at++) positions.push(...corners[0], ...corners[at - 1], ...corners[at]);
  }
  const parts = [...bySurface].map(([surface, positions]) => ({ positions, ...materialOf(Contents.solid, surface) }));
  return (parts.length > 0 ? meshWorld({ parts, spawns: [] }) : brushWorld({ brushes: [] })).collider;
}
