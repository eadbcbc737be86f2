import { Vector3 } from 'three';
import { usageCheck } from '../../check.ts';
import { metresToUnits, UNITS_PER_METRE, unitsToMetres } from '../../collision/units.ts';
import type { Triple } from '../../math/vec3.ts';

/** The types of older three.js releases lack this. */
export type Vector3Like = Readonly<Record<'x' | 'y' | 'z', number>>;

const scratch = new Float64Array(3);

/** A point or velocity of a y-up scene in metres, as z-up game units. */
export function toUnits({ x, y, z }: Vector3Like, unitsPerMetre: number = UNITS_PER_METRE): [number, number, number] {
  const point: [number, number, number] = [x, y, z];
  return metresToUnits(point, point, unitsPerMetre);
}

/** The reverse of `toUnits`: `toMetres(player.origin, avatar.position)`. */
export function toMetres(
  units: Triple,
  out: Vector3 = new Vector3(),
  unitsPerMetre: number = UNITS_PER_METRE,
): Vector3 {
  return out.fromArray(unitsToMetres(scratch, units, unitsPerMetre));
}

export function checkScale(unitsPerMetre: number = UNITS_PER_METRE): number {
  return usageCheck.number('unitsPerMetre', unitsPerMetre, 0.001, 100_000);
}
