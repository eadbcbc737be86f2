// Moving on the ground and through the air.

import { flatLength, flatten, length, normalize, scale } from '../../math/vec3.ts';
import { accelerate } from '../../movement/push.ts';
import { clip, redirect } from './clip.ts';
import type { IdTech3Player } from './player.ts';

const f = Math.fround;

/** The up key counts as jump from here. */
export const JUMP_KEY = 10;
const FRICTION = 6;
/** Below this speed, friction bites as hard as it does at this speed. */
const STOP_SPEED = 100;

/** The original is `PM_WalkMove`. */
export function walk(p: IdTech3Player): void {
  const { rules, velocity, push, ground } = p;
  if (tryJump(p)) {
    // So a hop on the tick of landing meets no ground friction.
    airMove(p);
    return;
  }
  friction(p);
  rules.scaleKeys(p);
  aim(p, true);

  const { speed, gravity } = p.tuning;
  let wishspeed = f(push.wishspeed * p.keyScale);
  if (p.crouched) wishspeed = Math.min(wishspeed, f(speed * rules.crouchScale));
  if (p.waterLevel > 0) {
    wishspeed = Math.min(wishspeed, f(speed * f(1 - (1 - rules.wadeScale) * f(p.waterLevel / 3))));
  }
  push.wishspeed = wishspeed;
  push.step = f(f((ground.slick ? rules.slickAccelerate : rules.groundAccelerate) * p.dt) * wishspeed);
  accelerate(velocity, push);

  if (ground.slick) velocity[2] -= f(gravity * p.dt);
  redirect(velocity, ground.normal);
  if (velocity[0] !== 0 || velocity[1] !== 0) rules.stepSlide(p, false);
}

/** The original is `PM_AirMove`. */
export function airMove(p: IdTech3Player): void {
  friction(p);
  aim(p, false);
  p.rules.airAccelerate(p);
  // A slope too steep to stand on still carries the player along it.
  if (p.hasGroundPlane) clip(p.velocity, p.velocity, p.ground.normal);
  p.rules.stepSlide(p, true);
}

function tryJump(p: IdTech3Player): boolean {
  if (p.upMove < JUMP_KEY) return false;
  if (p.hidden.jumpHeld) {
    // On the ground, a jump key that is still held does not slow the run.
    p.upMove = 0;
    return false;
  }
  p.hidden.jumpHeld = true;
  p.hasGroundPlane = false;
  p.onGround = false;
  p.events.jumped = true;
  p.rules.jump(p);
  return true;
}

export function friction(p: IdTech3Player): void {
  const { velocity } = p;
  const dragged = p.onGround || p.waterLevel > 0;
  if (!dragged && Math.abs(velocity[0]) + Math.abs(velocity[1]) > 2) return;
  const speed = p.onGround ? flatLength(velocity).value : length(velocity).value;
  if (speed < 1) {
    velocity[0] = 0;
    velocity[1] = 0;
    return;
  }
  const grips = p.onGround && !p.ground.slick && p.waterLevel <= 1;
  p.speed = speed;
  p.loss = grips ? f(f(Math.max(speed, STOP_SPEED) * FRICTION) * p.dt) : 0;
  if (p.waterLevel > 0) p.rules.waterDrag(p);
  p.factor.value = f(Math.max(0, f(speed - p.loss)) / speed);
  scale(velocity, velocity, p.factor);
}

/** Points `push.wishdir` where the keys ask, level or along the ground, and leaves their length in `push.wishspeed`. */
function aim(p: IdTech3Player, alongGround: boolean): void {
  const { push, forwardMove, rightMove, point: side } = p;
  const { wishdir } = push;
  flatten(wishdir, p.forward);
  flatten(side, p.right);
  if (alongGround) {
    clip(wishdir, wishdir, p.ground.normal);
    clip(side, side, p.ground.normal);
  }
  if (forwardMove !== 0) normalize(wishdir);
  if (rightMove !== 0) normalize(side);
  wishdir[0] = f(wishdir[0] * forwardMove) + f(side[0] * rightMove);
  wishdir[1] = f(wishdir[1] * forwardMove) + f(side[1] * rightMove);
  wishdir[2] = f(wishdir[2] * forwardMove) + f(side[2] * rightMove);
  push.wishspeed = p.rules.normalize(wishdir).value;
}
