// A model of `accelerate` in double precision, for tools that work an angle or a bound out without running a tick.

import { acos } from '../math/functions.ts';

/** The length of a push on a velocity that already has `projection` along the wish direction. */
export function pushLength(wishspeed: number, step: number, projection: number): number {
  const room = wishspeed - projection;
  return room <= 0 ? 0 : room < step ? room : step;
}

export function speedAfterPush(speed: number, length: number, projection: number): number {
  return Math.sqrt(speed * speed + length * (2 * projection + length));
}

/** The highest projection that still gets the whole push, and so gains the most speed: that of the textbook angle. */
export function bestProjection(wishspeed: number, step: number): number {
  return Math.max(0, wishspeed - step);
}

/** Radians from the velocity to the wish direction that has this projection, or as near to it as there is. */
export function angleOfProjection(projection: number, speed: number): number {
  return projection >= speed ? 0 : acos(Math.max(-1, projection / speed));
}
