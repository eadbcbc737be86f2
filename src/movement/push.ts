import { clear, copy, type Vec3, vec3 } from '../math/vec3.ts';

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

/** Makes `push` the account of a tick in which the keys do not push. */
export function pushNothing(velocity: Vec3, push: Push): void {
  clear(push.wishdir);
  push.wishspeed = 0;
  push.step = 0;
  copy(push.met, velocity);
}

/**
 * The rule behind all strafe jumping. Only the velocity's projection on the wish direction is limited,
 * so a wish that points well to one side can still add speed.
 */
export function accelerate(velocity: Vec3, push: Push): void {
  const { wishdir, met } = push;
  const x = velocity[0];
  const y = velocity[1];
  const z = velocity[2];
  const wishX = wishdir[0];
  const wishY = wishdir[1];
  const wishZ = wishdir[2];
  met[0] = x;
  met[1] = y;
  met[2] = z;
  // Most wishes are horizontal, and leaving out the terms in z then saves time.
  const across = f(f(x * wishX) + f(y * wishY));
  const addspeed = f(push.wishspeed - (wishZ === 0 ? across : f(across + f(z * wishZ))));
  if (addspeed <= 0) return;
  const amount = push.step < addspeed ? push.step : addspeed;
  velocity[0] = x + f(amount * wishX);
  velocity[1] = y + f(amount * wishY);
  velocity[2] = z + (wishZ === 0 ? 0 : f(amount * wishZ));
}
