import { usageCheck } from '../check.ts';
import { MAX_COORDINATE } from '../collision/world.ts';
import type { Triple } from '../math/vec3.ts';
import type { Player } from '../movement/player.ts';

/** In Quake 3 a point of damage gives 5 units/s, and loosens the ground's grip for 2 ms, within these limits. */
const SPEED_A_POINT = 5;
const MSEC_A_POINT = 2;
const SHORTEST_MSEC = 50;
const LONGEST_MSEC = 200;

/** Adds to a player's velocity as a blow does. It needs no level. */
export function knockback(player: Player, kick: Triple): void {
  const speed = kick?.length === 3 ? Math.sqrt(kick[0] * kick[0] + kick[1] * kick[1] + kick[2] * kick[2]) : Number.NaN;
  if (!(speed <= MAX_COORDINATE)) {
    usageCheck.refuse(`a kick must be three finite numbers, of at most ${MAX_COORDINATE} units/s`);
  }
  if (speed === 0) return;
  for (let axis = 0; axis < 3; axis++) player.velocity[axis] += Math.fround(kick[axis]);
  if (kick[2] > 0) player.onGround = false;
  const msec = MSEC_A_POINT * Math.round(speed / SPEED_A_POINT);
  player.startKnockbackTimer(Math.max(SHORTEST_MSEC, Math.min(LONGEST_MSEC, msec)) | 0, false);
}
