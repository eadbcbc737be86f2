import { Scalar } from '../../math/scalar.ts';
import { dot, length, normalize, scale, type Vec3 } from '../../math/vec3.ts';

const f = Math.fround;

/** A clip takes off a little more than it must, so that the next sweep does not hit the same plane. */
const OVERCLIP = f(1.001);
const speed = new Scalar();

/** Takes the part along a normal out of a velocity. The original is `PM_ClipVelocity`. */
export function clip(out: Vec3, velocity: Vec3, normal: Vec3): void {
  const into = dot(velocity, normal).value;
  const backoff = into < 0 ? f(into * OVERCLIP) : f(into / OVERCLIP);
  out[0] = velocity[0] - f(normal[0] * backoff);
  out[1] = velocity[1] - f(normal[1] * backoff);
  out[2] = velocity[2] - f(normal[2] * backoff);
}

/** Turns a velocity along a plane without losing speed. On a fall that has just met the floor, this is the overbounce. */
export function redirect(velocity: Vec3, normal: Vec3): void {
  speed.value = length(velocity).value;
  clip(velocity, velocity, normal);
  normalize(velocity);
  scale(velocity, velocity, speed);
}
