import type { Curve } from './curve.ts';

/** In units/s. */
const SAME_TRAIT = 0.01;

/** What tells one set of keys from another: their push and its outcome, at one angle. */
export type PushTraits = readonly number[];

/** For the keys with which the curve was begun. */
export function pushTraits(curve: Curve): PushTraits {
  const slanted = curve.ahead.yawIndex + (curve.probe.yawCount >> 3);
  const { wishspeed, step, rawX, rawY, wishX, wishY } = curve.sample(slanted);
  // The last is how level the wish is: in water, forward follows the pitch and the side keys do not.
  return [wishspeed, step, rawX, rawY, wishspeed * (wishX * wishX + wishY * wishY)];
}

/** In Quake 3, all keys do. */
export function actAlike(a: PushTraits, b: PushTraits): boolean {
  return a.every((trait, at) => Math.abs(trait - b[at]) < SAME_TRAIT);
}
