// Between the y-up metres of glTF and three.js, and the games' z-up units. Both are right-handed:
// x stays, y becomes z, and the scene's forward (-z) becomes +y.

import type { Triple } from '../math/vec3.ts';

/** A unit is taken to be an inch, as in Source. A Quake player is then 1.42 m tall, and a Source player 1.83 m. */
export const UNITS_PER_METRE: number = 1 / 0.0254;

type Output = { [axis: number]: number };

/** Writes a point or velocity in y-up metres to `out` as z-up game units. `out` may be `metres` itself. */
export function metresToUnits<Out extends Output>(
  out: Out,
  metres: Triple,
  unitsPerMetre: number = UNITS_PER_METRE,
): Out {
  const up = metres[1];
  out[0] = metres[0] * unitsPerMetre;
  out[1] = 0 - metres[2] * unitsPerMetre;
  out[2] = up * unitsPerMetre;
  return out;
}

/** The reverse of `metresToUnits`. */
export function unitsToMetres<Out extends Output>(
  out: Out,
  units: Triple,
  unitsPerMetre: number = UNITS_PER_METRE,
): Out {
  const up = units[2];
  out[0] = units[0] / unitsPerMetre;
  out[2] = 0 - units[1] / unitsPerMetre;
  out[1] = up / unitsPerMetre;
  return out;
}
