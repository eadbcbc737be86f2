import { clear, copy, dot, length, type Vec3, vec3 } from '../../math/vec3.ts';
import type { DarkPlacesPlayer } from './player.ts';
import { feel, hitFloor, type Probe, rise } from './probe.ts';
import { slideMove } from './slide.ts';
import { unstick } from './unstick.ts';
import { measureWater } from './water.ts';

const f = Math.fround;

const SMALLEST_SPEED_SQUARED = f(1e-7);
/** Distances and speeds below this count as none. */
const NEXT_TO_NOTHING = 1 / 32;
const RESTING = 1 / 128;

export const GROUND_PROBE: Probe = { top: 1, bottom: -1 };

/** A player's place in a move, to go back to. */
export class Moment {
  readonly origin: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  onGround = false;
}

function copyMoment(target: Moment, source: Moment): void {
  copy(target.origin, source.origin);
  copy(target.velocity, source.velocity);
  target.onGround = source.onGround;
}

/** Moves by the velocity, with gravity and stairs. Only this puts a player on the ground. The original is `SV_WalkMove`. */
export function move(p: DarkPlacesPlayer): void {
  const { velocity, slide } = p;
  if (unstick(p)) measureWater(p);
  if (dot(velocity, velocity).value < SMALLEST_SPEED_SQUARED) clear(velocity);
  copyMoment(p.beforeMove, p);
  slideMove(p, p.tuning.stepHeight > 0);

  // A floor within a unit keeps a player on the ground, but never lands one.
  if (p.onGround && !slide.metFloor && !p.footing.holds(p.trace, p.origin)) checkGround(p);

  if (p.hidden.waterJumpTime > 0) return;
  if (slide.wedged) stepOutOfWedge(p);
  else if (p.beforeMove.onGround && !p.onGround && staysDown(p)) stepDown(p);
}

function checkGround(p: DarkPlacesPlayer): void {
  const { trace, origin } = p;
  feel(p, GROUND_PROBE);
  p.onGround = hitFloor(trace);
  // Only for a player at rest on the floor is the probe for slick ground sure to find the same.
  const rests = Math.abs(trace.position[2] - origin[2]) < RESTING;
  if (p.onGround && rests && trace.solid >= 0 && !trace.startSolid) p.footing.markOut(trace, origin, trace.solid);
}

/** Whether a player who has just walked off an edge is pulled down to what lies below. */
function staysDown({ tuning, beforeMove: { velocity }, waterLevel, hidden }: DarkPlacesPlayer): boolean {
  if (tuning.stepDown === 0 || waterLevel === 3 || velocity[2] >= NEXT_TO_NOTHING) return false;
  return tuning.stepDownMaxSpeed === 0 || hidden.onSlick || length(velocity).value < tuning.stepDownMaxSpeed;
}

/** Comes down onto a floor within a step's height, if there is one. */
function stepDown(p: DarkPlacesPlayer): boolean {
  const { origin, tuning } = p;
  const height = origin[2];
  p.lift = f(f(p.beforeMove.velocity[2] * p.pace.dt) - tuning.stepHeight);
  rise(p);
  if (!hitFloor(p.trace)) {
    origin[2] = height;
    return false;
  }
  if (tuning.stepDown === 2) p.onGround = true;
  p.events.stepped += origin[2] - height;
  return true;
}

/** Quake's old step, which makes the whole move again from higher up. Only a dead stop still leads to it. */
function stepOutOfWedge(p: DarkPlacesPlayer): void {
  const { origin, velocity, beforeMove, stopped, events } = p;
  if (Math.max(Math.abs(beforeMove.velocity[0]), Math.abs(beforeMove.velocity[1])) < NEXT_TO_NOTHING) return;
  const { stepped } = events;
  copyMoment(stopped, p);
  copy(origin, beforeMove.origin);
  p.lift = p.tuning.stepHeight;
  rise(p);
  events.stepped += origin[2] - beforeMove.origin[2];
  copy(velocity, beforeMove.velocity);
  velocity[2] = 0;
  slideMove(p, false);
  velocity[2] += beforeMove.velocity[2];

  const gain = Math.max(Math.abs(origin[0] - stopped.origin[0]), Math.abs(origin[1] - stopped.origin[1]));
  if (gain >= NEXT_TO_NOTHING && stepDown(p)) return;
  copyMoment(p, stopped);
  events.stepped = stepped;
}
