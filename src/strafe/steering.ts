// What every bot and search needs to turn "push this way" into keys and a yaw. Angles are in degrees.

import { atan2 } from '../math/functions.ts';
import { flatLength, type Vec3 } from '../math/vec3.ts';
import { DEGREES_PER_RADIAN } from './aim.ts';

export interface Keys {
  readonly forward: number;
  readonly right: number;
}

export const W: Keys = { forward: 1, right: 0 };
export const A: Keys = { forward: 0, right: -1 };
export const S: Keys = { forward: -1, right: 0 };
export const D: Keys = { forward: 0, right: 1 };
export const WA: Keys = { forward: 1, right: -1 };
export const WD: Keys = { forward: 1, right: 1 };

/** Left is 1 and right is -1, as angles go. */
export type SideSign = 1 | -1;

/** From the view to the wish direction. */
export function keyAngle({ forward, right }: Keys): number {
  return atan2(0 - right, forward) * DEGREES_PER_RADIAN;
}

/** The yaw along which a velocity points. */
export function headingOf(velocity: Vec3): number {
  return atan2(velocity[1], velocity[0]) * DEGREES_PER_RADIAN;
}

export function speedOf({ velocity }: { readonly velocity: Vec3 }): number {
  return flatLength(velocity).value;
}

/** The side to strafe to, when the way lies `toTurn` to the left. It changes once the path is `veer` past the way. */
export function sideTowards(side: SideSign, toTurn: number, veer: number): SideSign {
  return toTurn * side < -veer ? (-side as SideSign) : side;
}
