import { copy, dot, type Vec3, vec3 } from '../math/vec3.ts';

const f = Math.fround;

/**
 * What the keys ask of one tick. A game fills this in and applies it, and it stays behind as the game's
 * own account of that push, from which the strafe tools work out which angles are worth trying.
 */
export class Push {
  /** The unit direction that the keys and view point in; zero without keys. */
  readonly wishdir: Vec3 = vec3();
  /** The push stops once the velocity along `wishdir` reaches this. */
  wishspeed = 0;
  /** The most that this tick can add along `wishdir`. */
  step = 0;
  /** The velocity that the push met: after friction and jumping, before gravity. */
  readonly met: Vec3 = vec3();
}

/**
 * The rule behind all strafe jumping. Only the velocity's projection on the wish direction is limited,
 * so a wish that points well to one side can still add speed.
 */
export function accelerate(velocity: Vec3, push: Push): void {
  const { wishdir } = push;
  copy(push.met, velocity);
  const addspeed = f(push.wishspeed - dot(velocity, wishdir).value);
  if (addspeed <= 0) return;
  const amount = push.step < addspeed ? push.step : addspeed;
  velocity[0] += f(amount * wishdir[0]);
  velocity[1] += f(amount * wishdir[1]);
  velocity[2] += f(amount * wishdir[2]);
}
