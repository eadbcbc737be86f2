import { addScaled, dot, flatLength } from '../../math/vec3.ts';
import { landsHard } from './ground.ts';
import type { DarkPlacesPlayer } from './player.ts';
import { hitFloor, type Probe, traceVertical } from './probe.ts';

const f = Math.fround;

const CONTACT_PROBE: Probe = { top: f(0.01), bottom: f(-0.01) };
/** A floor whose normal has a lower z is a ramp. */
const RAMP_NORMAL_Z = f(0.98);

/** What a held jump button does. The original is `PlayerJump`. */
export function pressJump(p: DarkPlacesPlayer): void {
  const { velocity, hidden, tuning } = p;
  const canJump = (tuning.doubleJump && touchFloor(p)) || p.onGround;
  if (p.waterLevel > 1) {
    velocity[2] = tuning.swimUpSpeed;
    return;
  }
  if (!canJump || (tuning.needsRelease && hidden.jumpHeld)) return;

  if (landsHard(p) && !p.wasOnSlick) {
    velocity[0] *= tuning.keptOnLanding;
    velocity[1] *= tuning.keptOnLanding;
  }
  p.rules.jump(p);
  p.onGround = false;
  hidden.onSlick = false;
  hidden.jumpHeld = true;
  p.events.jumped = true;
  p.events.takeoffSpeed = flatLength(velocity).value;
  p.events.perfect = hidden.flying;
}

/** Under `sv_doublejump`, brushing a floor is enough to jump from, even while rising. It stops a fall too. */
function touchFloor(p: DarkPlacesPlayer): boolean {
  const { velocity, trace, factor } = p;
  traceVertical(p, CONTACT_PROBE);
  if (!hitFloor(trace)) return false;
  factor.value = -dot(velocity, trace.normal).value;
  if (factor.value > 0) addScaled(velocity, velocity, trace.normal, factor);
  return true;
}

/** A jump adds to the vertical velocity, of which the caps limit how much is carried over. A NaN cap never applies. */
export function jump(p: DarkPlacesPlayer): void {
  const { velocity, tuning } = p;
  const climb = velocity[2];
  let boost = p.crouched && tuning.crouchJumpSpeed !== 0 ? tuning.crouchJumpSpeed : tuning.jumpSpeed;
  const least = f(boost * tuning.jumpCapMin);
  if (climb < least) boost = f(boost + f(least - climb));
  const most = f(boost * tuning.jumpCapMax);
  if (climb > most && !(tuning.rampsLiftCap && isOnRamp(p))) boost = f(boost - f(climb - most));
  velocity[2] = climb + boost;
}

function isOnRamp(p: DarkPlacesPlayer): boolean {
  traceVertical(p, CONTACT_PROBE);
  return p.trace.fraction < 1 && p.trace.normal[2] < RAMP_NORMAL_Z;
}
