import { powOf } from '../../math/exponential.ts';
import { addScaled, copy, dot, flatLength, flatten, length } from '../../math/vec3.ts';
import { unit } from './arithmetic.ts';
import { generalPush } from './general-push.ts';
import type { DarkPlacesPlayer } from './player.ts';
import { findFlatWish } from './wish.ts';

const f = Math.fround;

/** The bit of `sv_aircontrol_flags` that gives full control at any wish speed, and so when crouched. */
const CONTROL_CROUCHED = 4;
export const CONTROL_SCALE = 32;
/** Warsow mode treats a speed this close to the wish speed as having reached it. */
const NEARLY = f(1.01);

export function airMove(p: DarkPlacesPlayer): void {
  const { push, rules } = p;
  push.wishspeed = p.tuning.maxAirSpeed;
  findFlatWish(p);
  p.fullWishspeed = push.wishspeed;
  copy(push.met, p.velocity);
  rules.airAccelerate(p);
  rules.airControl(p);
}

export function airAccelerate(p: DarkPlacesPlayer): void {
  const { push, keys, tuning, airShape } = p;
  const straight = keys.right.value === 0 && keys.forward.value !== 0;
  if (tuning.bunnyTurnAccelerate !== 0 && straight && dot(p.velocity, push.wishdir).value > 0) {
    warsowPush(p);
    return;
  }
  chooseRate(p);
  if (keys.airSpeed < push.wishspeed) push.wishspeed = keys.airSpeed;
  push.step = f(f(p.factor.value * p.pace.dt) * push.wishspeed);
  airShape.qw = keys.qw;
  generalPush(p, airShape);
}

/** Leaves the acceleration in `factor`. It is higher against the motion, and for a side key alone. */
function chooseRate({ velocity, push, tuning, keys, factor: rate, point: heading }: DarkPlacesPlayer): void {
  const { wishdir } = push;
  rate.value = tuning.airAccelerate;
  // The rough test saves a root and a division whenever the wish is clearly ahead.
  const x = velocity[0] * wishdir[0];
  const y = velocity[1] * wishdir[1];
  if (tuning.airStopAccelerate !== 0 && x + y < 0.001 * Math.abs(x)) {
    flatten(heading, velocity);
    unit(heading);
    const cosine = dot(heading, wishdir).value;
    if (cosine < 0 && tuning.airStopsFully) rate.value = tuning.airStopAccelerate;
    else if (cosine < 0) rate.value = f(rate.value + f(f(rate.value - tuning.airStopAccelerate) * cosine));
  }
  if (tuning.airStrafeAccelerate.value !== 0) keys.blend(rate, tuning.airStrafeAccelerate);
}

/** Warsow's forward hop: the velocity is drawn towards one along the wish that is a little faster. */
function warsowPush({ velocity, push, tuning, pace: { dt }, point: pull, heading, factor }: DarkPlacesPlayer): void {
  const { maxSpeed, bunnyTopSpeed, bunnyBackToSide } = tuning;
  const speed = flatLength(velocity).value;
  if (push.wishspeed > f(speed * NEARLY)) {
    push.wishspeed = Math.min(push.wishspeed, f(speed + f(f(tuning.bunnyForwardAccelerate * maxSpeed) * dt)));
  } else {
    const span = f(bunnyTopSpeed - maxSpeed);
    const room = span === 0 ? 0 : Math.max(0, f(f(bunnyTopSpeed - speed) / span));
    push.wishspeed = f(Math.max(speed, maxSpeed) + f(f(f(tuning.bunnyAccelerate * room) * maxSpeed) * dt));
  }
  push.step = f(f(tuning.bunnyTurnAccelerate * maxSpeed) * dt);

  pull[0] = f(push.wishdir[0] * push.wishspeed) - velocity[0];
  pull[1] = f(push.wishdir[1] * push.wishspeed) - velocity[1];
  pull[2] = 0;
  const amount = Math.min(length(pull).value, push.step);
  unit(pull);
  if (bunnyBackToSide < 1) {
    flatten(heading, velocity);
    unit(heading);
    const cosine = dot(pull, heading).value;
    factor.value = -f(f(1 - bunnyBackToSide) * cosine);
    if (cosine < 0) addScaled(pull, pull, heading, factor);
  }
  factor.value = amount;
  addScaled(velocity, velocity, pull, factor);
}

/** Forward alone turns the velocity towards the wish, and may cost speed. The original is `CPM_PM_Aircontrol`. */
export function airControl(p: DarkPlacesPlayer): void {
  const { velocity, tuning, heading, factor } = p;
  const { wishdir } = p.push;
  let weight = p.keys.control;
  if (weight <= 0) return;
  if ((tuning.airControlFlags & CONTROL_CROUCHED) === 0 && p.fullWishspeed < tuning.maxAirSpeed) {
    weight = f(weight * f(p.fullWishspeed / tuning.maxAirSpeed));
  }
  let speed = flatLength(velocity).value;
  flatten(heading, velocity);
  unit(heading);
  const cosine = dot(heading, wishdir).value;
  if (cosine > 0) {
    factor.value = cosine;
    weight = f(weight * f(f(powOf(factor, tuning.airControlPower).value) * p.pace.dt));
    if (tuning.airControlPenalty !== 0) {
      const sine = f(Math.sqrt(Math.max(0, f(1 - f(cosine * cosine)))));
      speed = Math.max(0, f(speed - f(f(tuning.airControlPenalty * sine) * weight)));
    }
    const turn = f(weight * (CONTROL_SCALE * Math.abs(tuning.airControl)));
    heading[0] = f(heading[0] * speed) + f(wishdir[0] * turn);
    heading[1] = f(heading[1] * speed) + f(wishdir[1] * turn);
    unit(heading);
  }
  velocity[0] = heading[0] * speed;
  velocity[1] = heading[1] * speed;
}
