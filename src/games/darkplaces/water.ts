import { Contents } from '../../collision/contents.ts';
import { POINT } from '../../collision/hull.ts';
import { copy, scale } from '../../math/vec3.ts';
import { accelerate, pushNothing } from '../../movement/push.ts';
import { generalPush, PushShape } from './general-push.ts';
import type { DarkPlacesPlayer } from './player.ts';
import { capWish, lookWithPitch, wishAlong } from './wish.ts';

const f = Math.fround;

const SINK_SPEED = 60;
const SURFACE_JUMP_SPEED = 200;
const QUAKE_PUSH: Readonly<PushShape> = new PushShape();

/** Both ways of climbing out look for a bank this far ahead, and this far above the origin. */
const BANK_REACH = 24;
const BANK_HEIGHT = 8;
/** The speed towards the bank, in both. */
const CLIMB_SPEED = 50;
const WATER_JUMP_SPEED = 225;
const WATER_JUMP_SECONDS = 2;
const HOP_SPEED = 310;
const HOP_HEADROOM = 24;
const FASTEST_SINK_TO_HOP = -180;

/** The share of `sv_maxspeed` at which a player swims. */
export const SWIM_SCALE: number = f(0.7);

/** Samples the feet, the middle and the eyes. */
export function measureWater(p: DarkPlacesPlayer): void {
  const { origin, point, trace } = p;
  p.waterLevel = 0;
  if (!trace.isNearLiquid(origin)) return;
  copy(point, origin);
  point[2] = origin[2] + (trace.hull.mins[2] + 1);
  if (!trace.inLiquid(point)) return;
  point[2] = origin[2] + trace.hull.centre[2];
  p.waterLevel = 1;
  if (!trace.inLiquid(point)) return;
  point[2] = origin[2] + p.eyeHeight;
  p.waterLevel = trace.inLiquid(point) ? 3 : 2;
}

export function swim(p: DarkPlacesPlayer): void {
  const { velocity, push, tuning, input, factor } = p;
  const { wishdir } = push;
  const { dt } = p.pace;
  p.onGround = false;
  if (input.jump && p.waterLevel === 2 && velocity[2] >= FASTEST_SINK_TO_HOP) hopOut(p);

  lookWithPitch(p);
  wishAlong(p, p.sight);
  if (input.crouch) wishdir[2] = -tuning.maxSpeed;
  if (wishdir[0] === 0 && wishdir[1] === 0 && wishdir[2] === 0) wishdir[2] = -SINK_SPEED;
  push.wishspeed = tuning.maxSpeed;
  capWish(p);
  push.wishspeed = f(push.wishspeed * SWIM_SCALE);
  push.step = f(f(tuning.accelerate * dt) * push.wishspeed);

  factor.value = Math.max(0, f(1 - f(dt * tuning.friction)));
  scale(velocity, velocity, factor);
  accelerate(velocity, push);
  if (input.jump) velocity[2] = p.waterLevel === 3 ? tuning.swimUpSpeed : SURFACE_JUMP_SPEED;
  // The game really does push twice.
  generalPush(p, QUAKE_PUSH);
}

/** Jump, at a low bank, throws the player up and towards it. */
function hopOut({ trace, origin, velocity, ahead, point, hidden }: DarkPlacesPlayer): void {
  point[0] = origin[0] + f(ahead[0] * BANK_REACH);
  point[1] = origin[1] + f(ahead[1] * BANK_REACH);
  point[2] = origin[2] + BANK_HEIGHT;
  if ((trace.contentsAt(point, origin) & Contents.blocking) === 0) return;
  point[2] += HOP_HEADROOM;
  if ((trace.contentsAt(point, origin) & Contents.blocking) !== 0) return;
  velocity[0] = ahead[0] * CLIMB_SPEED;
  velocity[1] = ahead[1] * CLIMB_SPEED;
  velocity[2] = HOP_SPEED;
  hidden.jumpHeld = true;
}

/** Facing a bank that is lower than the head starts a climb, with no button needed. */
export function checkWaterJump(p: DarkPlacesPlayer): void {
  const { trace, hidden, sight, point: wall } = p;
  const { from, to } = trace;
  const headroom = trace.hull.maxs[2] - BANK_HEIGHT;
  trace.hull = POINT;
  lookWithPitch(p);
  copy(from, p.origin);
  from[2] += BANK_HEIGHT;
  to[0] = from[0] + f(sight[0] * BANK_REACH);
  to[1] = from[1] + f(sight[1] * BANK_REACH);
  to[2] = from[2];
  trace.sweep();
  if (trace.fraction < 1) {
    copy(wall, trace.normal);
    from[2] += headroom;
    to[2] = from[2];
    trace.sweep();
    if (trace.fraction === 1) {
      p.factor.value = -CLIMB_SPEED;
      scale(hidden.waterJumpVelocity, wall, p.factor);
      hidden.waterJumpTime = WATER_JUMP_SECONDS;
      hidden.jumpHeld = true;
      p.velocity[2] = WATER_JUMP_SPEED;
    }
  }
  p.takeStance();
}

/** The keys do nothing until the player is out, or the time is up. */
export function waterJumpMove({ velocity, hidden, push, waterLevel, pace }: DarkPlacesPlayer): void {
  velocity[0] = hidden.waterJumpVelocity[0];
  velocity[1] = hidden.waterJumpVelocity[1];
  hidden.waterJumpTime = waterLevel === 0 ? 0 : Math.max(0, f(hidden.waterJumpTime - pace.dt));
  pushNothing(velocity, push);
}
