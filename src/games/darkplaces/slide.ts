import { Scalar } from '../../math/scalar.ts';
import { clear, copy, cross, dot, scale, type Vec3, vec3 } from '../../math/vec3.ts';
import { unit } from './arithmetic.ts';
import type { DarkPlacesPlayer } from './player.ts';
import { advance, hitFloor, moveUp } from './probe.ts';

const f = Math.fround;

const MAX_BUMPS = 5;
/** A sweep that gets this far has left the planes met before it. */
const PROGRESS = f(0.001);
/** Clipping drops the components of a velocity that are smaller than this. */
const STOP_EPSILON = f(0.1);

/** The scratch space of a slide, and what it met. */
export class Slide {
  metFloor = false;
  /** It stopped dead against three planes or more. */
  wedged = false;
  readonly timeLeft: Scalar = new Scalar();
  readonly planes: readonly Vec3[] = Array.from({ length: MAX_BUMPS }, () => vec3());
  planeCount = 0;
  /** The velocity at the start, and when the player last made progress. */
  readonly first: Vec3 = vec3();
  readonly base: Vec3 = vec3();
  readonly clipped: Vec3 = vec3();
  /** The normal just hit, and where: trying a step overwrites the trace. */
  readonly normal: Vec3 = vec3();
  readonly foot: Vec3 = vec3();
}

/** Moves for one step's time, along whatever is hit, between two halves of gravity. The original is `SV_FlyMove`. */
export function slideMove(p: DarkPlacesPlayer, climbs: boolean): void {
  const { velocity, slide } = p;
  const waterJumping = p.hidden.waterJumpTime > 0;
  const falls = p.waterLevel < 2 && !waterJumping;
  if (falls && !p.onGround) velocity[2] -= p.pace.halfGravity;
  copy(slide.first, velocity);
  copy(slide.base, velocity);
  slide.timeLeft.value = p.pace.dt;
  slide.planeCount = 0;
  slide.metFloor = false;
  slide.wedged = false;

  for (let bumps = 0; bumps < MAX_BUMPS; bumps++) {
    if (velocity[0] === 0 && velocity[1] === 0 && velocity[2] === 0) break;
    advance(p);
    // A player who could not be freed must not gather speed where they are.
    if (p.trace.startSolid) clear(velocity);
    else if (p.trace.fraction === 1) break;
    else if (!meetPlane(p, climbs)) clear(velocity);
  }

  if (waterJumping) copy(velocity, slide.first);
  if (falls && !p.onGround) velocity[2] -= p.pace.halfGravity;
}

/** Steps over what was hit, or turns along it. Returns whether the slide can go on. */
function meetPlane(p: DarkPlacesPlayer, climbs: boolean): boolean {
  const { velocity, slide, trace } = p;
  const { fraction } = trace;
  copy(slide.normal, trace.normal);
  slide.timeLeft.value = f(slide.timeLeft.value * f(1 - fraction));
  if (hitFloor(trace)) {
    p.onGround = true;
    slide.metFloor = true;
  } else if (climbs && slide.normal[2] === 0 && stepUp(p)) {
    slide.planeCount = 0;
    return true;
  }

  p.events.bump(slide.normal);
  if (fraction >= PROGRESS) {
    copy(slide.base, velocity);
    slide.planeCount = 0;
  }
  copy(slide.planes[slide.planeCount++], slide.normal);
  // Turning back would make the player shake in a sloping corner.
  return deflect(velocity, slide) && dot(velocity, slide.first).value > 0;
}

/** Up, on and down again, in the air too. The velocity is kept, so a jump carries on over a ledge. */
function stepUp(p: DarkPlacesPlayer): boolean {
  const { origin, slide } = p;
  const { foot, timeLeft } = slide;
  copy(foot, origin);
  p.lift = p.tuning.stepHeight;
  moveUp(p);
  advance(p);
  if (origin[0] === foot[0] && origin[1] === foot[1]) {
    copy(origin, foot);
    return false;
  }
  timeLeft.value = f(timeLeft.value * f(1 - p.trace.fraction));
  p.lift = f(foot[2] - origin[2]);
  moveUp(p);
  p.events.stepped += origin[2] - foot[2];
  return true;
}

/** Finds a velocity that leads into none of the planes. Returns whether there is one. */
function deflect(velocity: Vec3, slide: Slide): boolean {
  const { planes, planeCount, clipped } = slide;
  for (let plane = 0; plane < planeCount; plane++) {
    clip(clipped, slide.base, planes[plane]);
    let other = 0;
    while (other < planeCount && (other === plane || dot(clipped, planes[other]).value >= 0)) other++;
    if (other === planeCount) {
      copy(velocity, clipped);
      return true;
    }
  }
  if (planeCount > 2) {
    slide.wedged = true;
    slide.metFloor = true;
    return false;
  }
  cross(clipped, planes[0], planes[1]);
  unit(clipped);
  scale(velocity, clipped, dot(clipped, velocity));
  return true;
}

function clip(out: Vec3, velocity: Vec3, normal: Vec3): void {
  const into = dot(velocity, normal).value;
  for (let axis = 0; axis < 3; axis++) {
    const part = f(velocity[axis] - f(normal[axis] * into));
    out[axis] = Math.abs(part) < STOP_EPSILON ? 0 : part;
  }
}
