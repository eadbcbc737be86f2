import { NO_FLOOR } from '../../collision/collider.ts';
import { Surface } from '../../collision/contents.ts';
import { logOf } from '../../math/exponential.ts';
import { flatLength, scale } from '../../math/vec3.ts';
import { accelerate } from '../../movement/push.ts';
import { unit } from './arithmetic.ts';
import type { DarkPlacesPlayer } from './player.ts';
import { type Probe, traceVertical } from './probe.ts';
import { FRICTION_HZ } from './timing.ts';
import { findFlatWish } from './wish.ts';

const f = Math.fround;

const SLICK_PROBE: Probe = { top: 0, bottom: -1 };
/** Seconds in the air after which a landing costs `sv_friction_on_land`. */
const LONG_FLIGHT = f(0.3);

export function checkSlick(p: DarkPlacesPlayer): void {
  p.hidden.onSlick = (p.trace.worldSurfaces & Surface.slick) !== 0 && (surfaceUnderfoot(p) & Surface.slick) !== 0;
}

function surfaceUnderfoot(p: DarkPlacesPlayer): number {
  const floor = p.trace.floorUnder(p.origin);
  if (floor !== NO_FLOOR) return floor;
  traceVertical(p, SLICK_PROBE);
  return p.trace.surface;
}

export function landsHard({ hidden }: DarkPlacesPlayer): boolean {
  return hidden.flying && hidden.sinceGround > LONG_FLIGHT;
}

export function walk(p: DarkPlacesPlayer): void {
  const { velocity, push, tuning, factor } = p;
  if (landsHard(p)) {
    factor.value = tuning.keptOnLanding;
    scale(velocity, velocity, factor);
  }
  p.rules.friction(p);
  push.wishspeed = tuning.maxSpeed;
  findFlatWish(p);
  const rate = p.hidden.onSlick ? tuning.slickAccelerate : tuning.accelerate;
  push.step = f(f(rate * p.pace.dt) * push.wishspeed);
  accelerate(velocity, push);
}

/** Speed decays geometrically down to `sv_stopspeed`, and at a steady rate from there. */
export function friction({ velocity, hidden, tuning: { stopSpeed }, pace, factor }: DarkPlacesPlayer): void {
  const ground = hidden.onSlick ? pace.slick : pace.normal;
  const speed = flatLength(velocity).value;
  if (speed === 0 || ground.friction === 0) return;
  if (speed < stopSpeed) {
    factor.value = f(1 - f(f(f(ground.friction * pace.dt) * stopSpeed) / speed));
  } else if (speed > stopSpeed && speed < f(stopSpeed / ground.kept)) {
    // The speed passes sv_stopspeed within this step, so each law gets its share of the time.
    factor.value = f(stopSpeed / speed);
    const decayTime = f(f(f(logOf(factor).value) / FRICTION_HZ) / ground.logBase);
    factor.value = f(stopSpeed - f(f(stopSpeed * ground.friction) * f(pace.dt - decayTime)));
    unit(velocity);
  } else {
    factor.value = ground.kept;
  }
  if (factor.value < 0) factor.value = 0;
  scale(velocity, velocity, factor);
}
