import { Surface } from '../../collision/contents.ts';
import { addScaled, clear, copy, cross, dot, scale, scratchVec3 } from '../../math/vec3.ts';
import { pushNothing } from '../../movement/push.ts';
import { checkGround } from './ground.ts';
import { isOnLadder } from './hidden.ts';
import type { SourcePlayer } from './player.ts';
import { slideMove } from './slide.ts';
import { findFreeWish, normalize } from './view.ts';

const f = Math.fround;

const GRAB_REACH = 2;
const CLIMB_SPEED = 200;
const LEAP_SPEED = 270;
/** The cosine of the angle within which a climber counts as facing the ladder. */
// biome-ignore lint/suspicious/noApproximativeNumericConstant: the game's own digits
const FACING = f(0.707);

/** The scratch space of a climb: the directions along the ladder. */
const across = scratchVec3();
const up = scratchVec3();

/** Grabs a ladder, keeps hold of it, or lets go. Returns whether this tick is a climb. */
export function holdLadder(p: SourcePlayer): boolean {
  const { hidden, trace } = p;
  if ((trace.worldSurfaces & Surface.ladder) === 0) {
    clear(hidden.ladderNormal);
    return false;
  }
  const held = isOnLadder(p);
  // A climb does not end with a ground test, so the next tick begins with one.
  if (held) checkGround(p);
  const found = reachForLadder(p, held);
  clear(hidden.ladderNormal);
  if (!found) return false;

  hidden.jumpDelay = held ? Math.max(0, f(hidden.jumpDelay - p.dt)) : p.rules.ladderJumpDelay;
  if (p.cmd.jump && hidden.jumpDelay === 0) {
    p.factor.value = LEAP_SPEED;
    scale(p.velocity, trace.normal, p.factor);
    return false;
  }
  copy(hidden.ladderNormal, trace.normal);
  return true;
}

function reachForLadder(p: SourcePlayer, held: boolean): boolean {
  const { trace, origin, factor, point: direction } = p;
  if (held) copy(direction, p.hidden.ladderNormal);
  else if (p.forwardMove === 0 && p.rightMove === 0) return false;
  else {
    findFreeWish(direction, p);
    normalize(direction);
  }
  factor.value = held ? -p.rules.ladderReach : GRAB_REACH;
  copy(trace.from, origin);
  addScaled(trace.to, origin, direction, factor);
  trace.sweep();
  return (trace.surface & Surface.ladder) !== 0;
}

/**
 * There is no gravity or momentum on a ladder. Whatever the keys ask into it is turned up it, and two keys
 * add up, so the fastest climb looks sideways and up.
 */
export function ladderMove(p: SourcePlayer): void {
  const { velocity, factor, point: wish } = p;
  const normal = p.hidden.ladderNormal;
  p.forwardMove = Math.sign(p.cmd.forward) * CLIMB_SPEED;
  p.rightMove = Math.sign(p.cmd.right) * CLIMB_SPEED;
  findFreeWish(wish, p);
  across[0] = -normal[1];
  across[1] = normal[0];
  normalize(across);
  cross(up, normal, across);

  const away = dot(wish, normal).value;
  const sideways = dot(wish, across).value;
  const facing = away < -FACING * Math.sqrt(away * away + sideways * sideways);
  factor.value = facing ? f(sideways * p.rules.ladderDamping) : sideways;
  scale(velocity, across, factor);
  factor.value = f(dot(wish, up).value - away);
  addScaled(velocity, velocity, up, factor);
  if (p.onGround && away > 0) {
    factor.value = CLIMB_SPEED;
    addScaled(velocity, velocity, normal, factor);
  }
  p.rules.slowClimb(p);
  pushNothing(velocity, p.push);
  slideMove(p);
}
