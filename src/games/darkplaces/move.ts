import { NO_FLOOR } from '../../collision/collider.ts';
import { clear, copy, dot, length, type Vec3, vec3 } from '../../math/vec3.ts';
import type { DarkPlacesPlayer } from './player.ts';
import { hitFloor, moveUp, type Probe, traceVertical } from './probe.ts';
import { slideMove } from './slide.ts';
import { unstick } from './unstick.ts';
import { measureWater } from './water.ts';

const f = Math.fround;

const SMALLEST_SPEED_SQUARED = f(1e-7);
/** Distances and speeds below this count as none. */
const NEXT_TO_NOTHING = 1 / 32;

const GROUND_PROBE: Probe = { top: 1, bottom: -1 };

/** A player's place in a move, to go back to. */
export class MoveSnapshot {
  readonly origin: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  onGround = false;
}

function copySnapshot(target: MoveSnapshot, source: MoveSnapshot): void {
  copy(target.origin, source.origin);
  copy(target.velocity, source.velocity);
  target.onGround = source.onGround;
}

/** Moves by the velocity, with gravity and stairs. Only this puts a player on the ground. The original is `SV_WalkMove`. */
export function move(p: DarkPlacesPlayer): void {
  const { velocity, slide } = p;
  if (unstick(p)) measureWater(p);
  if (dot(velocity, velocity).value < SMALLEST_SPEED_SQUARED) clear(velocity);
  copySnapshot(p.beforeMove, p);
  slideMove(p, p.tuning.stepHeight > 0);

  // A floor within a unit keeps a player on the ground, but never lands one.
  if (p.onGround && !slide.metFloor && p.trace.floorUnder(p.origin) === NO_FLOOR) checkGround(p);

  if (p.hidden.waterJumpTime > 0) return;
  if (slide.wedged) stepOutOfWedge(p);
  else if (p.beforeMove.onGround && !p.onGround && staysDown(p)) stepDown(p);
}

function checkGround(p: DarkPlacesPlayer): void {
  traceVertical(p, GROUND_PROBE);
  p.onGround = hitFloor(p.trace);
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
  moveUp(p);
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
  copySnapshot(stopped, p);
  copy(origin, beforeMove.origin);
  p.lift = p.tuning.stepHeight;
  moveUp(p);
  events.stepped += origin[2] - beforeMove.origin[2];
  copy(velocity, beforeMove.velocity);
  velocity[2] = 0;
  slideMove(p, false);
  velocity[2] += beforeMove.velocity[2];

  const gain = Math.max(Math.abs(origin[0] - stopped.origin[0]), Math.abs(origin[1] - stopped.origin[1]));
  if (gain >= NEXT_TO_NOTHING && stepDown(p)) return;
  copySnapshot(p, stopped);
  events.stepped = stepped;
}
