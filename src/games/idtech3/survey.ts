import { Footing } from '../../collision/footing.ts';
import { type Hull, POINT } from '../../collision/hull.ts';
import { NOWHERE } from '../../collision/nearby.ts';
import { inLiquid } from '../../collision/point-contents.ts';
import { Face, type World } from '../../collision/world.ts';
import { copy, equal, type Vec3, vec3 } from '../../math/vec3.ts';
import type { IdTech3Player } from './player.ts';

const f = Math.fround;

const DEPTH = 0.25;
const FEET = 24;

/** How far below the feet ground is looked for. */
export const PROBE_DEPTH: number = DEPTH;

/** The ground and water at one place. Each step asks again where the last one ended, so the answer is kept. */
export class Ground {
  /** The player is in the open, well away from any ground or wall. Whatever moves them keeps this true. */
  isFar = false;
  found = false;
  slick = false;
  readonly normal: Vec3 = vec3();
  waterLevel = 0;
  world: World = NOWHERE;
  hull: Hull = POINT;
  readonly origin: Vec3 = vec3();
  readonly footing: Footing = new Footing();
}

/** Brings `p.ground` up to date with the player's place and stance. */
export function survey(p: IdTech3Player): void {
  const { ground, trace } = p;
  ground.isFar = trace.clearing.isOpenAt(trace, p.origin);
  if (ground.isFar) {
    ground.found = false;
    ground.waterLevel = 0;
    // The kept answer is gone.
    ground.origin[0] = Number.NaN;
  } else surveyClosely(p);
}

function surveyClosely(p: IdTech3Player): void {
  const { trace, origin, ground } = p;
  const { footing } = ground;
  if (trace.hull !== ground.hull || trace.world !== ground.world) {
    ground.world = trace.world;
    ground.hull = trace.hull;
  } else if (equal(origin, ground.origin)) return;
  copy(ground.origin, origin);

  const { to, clearing } = trace;
  to[0] = origin[0];
  to[1] = origin[1];
  to[2] = origin[2] - DEPTH;
  if (footing.holds(trace, origin)) {
    const { normal } = ground;
    ground.found = true;
    ground.slick = (footing.face & Face.slick) !== 0;
    normal[0] = normal[1] = ground.waterLevel = 0;
    normal[2] = 1;
    return;
  }
  const isClear = clearing.allows(trace, origin, to);
  if (isClear) ground.found = false;
  else probe(p);
  ground.waterLevel = clearing.dry && (isClear || clearing.allows(trace, origin, origin)) ? 0 : waterLevel(p);
}

function probe(p: IdTech3Player): void {
  const { trace, ground } = p;
  copy(trace.from, p.origin);
  trace.sweep();
  ground.found = trace.fraction < 1;
  if (!ground.found) return;
  ground.slick = (trace.face & Face.slick) !== 0;
  copy(ground.normal, trace.normal);
  if (trace.allSolid) ground.found = !p.rules.isTrapped(p);
  else if (p.onGround && trace.solid >= 0) markFooting(p);
}

/** On a map, the footing is also kept to where the tree is sure to visit the floor. */
function markFooting({ trace, origin, ground }: IdTech3Player): void {
  const { footing } = ground;
  const { tree } = trace.world;
  const isMarked = footing.markOut(trace, origin, trace.solid);
  if (isMarked && tree !== null) footing.keepOver(tree.cells, tree.solidLeaves[trace.lastWitness]);
}

/** Samples the feet, the waist and the eyes. */
function waterLevel({ trace, point, origin, eyeHeight }: IdTech3Player): number {
  const feet = f(origin[2] - FEET);
  const eyes = eyeHeight + FEET;
  copy(point, origin);
  point[2] = feet + 1;
  if (!inLiquid(trace, point)) return 0;
  point[2] = feet + (eyes >> 1);
  if (!inLiquid(trace, point)) return 1;
  point[2] = feet + eyes;
  return inLiquid(trace, point) ? 3 : 2;
}
