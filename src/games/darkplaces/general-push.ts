import { dot, flatLength, length, scale } from '../../math/vec3.ts';
import { bound } from './arithmetic.ts';
import type { DarkPlacesPlayer } from './player.ts';

const f = Math.fround;
/** Not exported, since V8 then allocates for it in a tick. */
const LEAST_SHARE = f(0.000001);

/** The smallest size that `sv_airaccel_qw` is given, so that it keeps a sign. */
export const SMALLEST_QW: number = LEAST_SHARE;

/** How a general push differs from Quake's. As made, it does not. */
export class PushShape {
  /** Its size is the share of the push that stops at the wish speed. If it is negative, gain is clamped. */
  qw = 1;
  /** If positive, no angle gains more than this many times what pushing straight ahead would. */
  stretch = 0;
  /** The speed at which the rest of the push has faded to nothing; 0 for none. */
  speedLimit = 0;
  /** Friction across the wish, for each unit of wish speed. If negative, it takes no more than braking could. */
  sideways = 0;
}

/**
 * Quake stops pushing once the velocity along the wish reaches the wish speed. This treats only a share of
 * the push that way, and always applies the rest. The original is `PM_Accelerate`.
 */
export function generalPush(p: DarkPlacesPlayer, shape: PushShape): void {
  const { velocity, point: result, factor } = p;
  const { wishdir, wishspeed, step } = p.push;
  const { speedLimit, sideways } = shape;
  const speed = flatLength(velocity).value;
  const along = dot(velocity, wishdir).value;

  let share = Math.abs(shape.qw);
  if (speedLimit !== 0) {
    const room = f(f(speedLimit - bound(wishspeed, speed, speedLimit)) / Math.max(1, f(speedLimit - wishspeed)));
    share = bound(LEAST_SHARE, f(1 - f(f(1 - share) * room)), 1);
  }
  const free = f(step * f(1 - share));
  const pushed = f(f(along + f(bound(0, f(wishspeed - along), step) * share)) + free);

  // First the part across the wish.
  result[0] = velocity[0] - f(wishdir[0] * along);
  result[1] = velocity[1] - f(wishdir[1] * along);
  result[2] = -f(wishdir[2] * along);
  if (sideways !== 0) {
    factor.value = Math.max(0, f(1 - f(f(p.pace.dt * wishspeed) * Math.abs(sideways))));
    const across = dot(result, result).value;
    if (sideways < 0 && across !== 0) {
      const braked = Math.max(0, f(f(speed - f(bound(0, f(wishspeed + speed), step) * share)) - free));
      const least = f(Math.sqrt(f(f(f(braked * braked) - f(pushed * pushed)) / across)));
      if (least > factor.value && least < Number.POSITIVE_INFINITY) factor.value = least;
    }
    scale(result, result, factor);
  }
  result[0] += f(wishdir[0] * pushed);
  result[1] += f(wishdir[1] * pushed);
  result[2] += f(wishdir[2] * pushed);

  if (shape.stretch > 0 || shape.qw < 0) {
    const straight = f(f(speed + f(bound(0, f(wishspeed - speed), step) * share)) + free);
    const most = f(speed + f(f(straight - speed) * (shape.stretch > 0 ? shape.stretch : 1)));
    const reached = length(result).value;
    if (reached > most && reached > 0) {
      factor.value = f(most / reached);
      scale(result, result, factor);
    }
  }
  velocity[0] = result[0];
  velocity[1] = result[1];
  velocity[2] += result[2];
}
