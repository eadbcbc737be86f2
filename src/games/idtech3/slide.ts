import { Scalar } from '../../math/scalar.ts';
import { add, addScaled, clear, copy, cross, dot, normalize, scale, type Vec3, vec3 } from '../../math/vec3.ts';
import { clip } from './clip.ts';
import type { IdTech3Player } from './player.ts';

const f = Math.fround;

const MAX_BUMPS = 4;
const MAX_CONTACTS = 5;
/** Normals with a greater dot product count as one plane. */
const SAME_PLANE = 0.99;
/** A velocity must leave a plane at least this fast to be left unclipped. */
const LEAVING = 0.1;

/** The scratch space of one slide. The player's own velocity is the one travelled at. */
export class Slide {
  /** What the velocity will be at the end of the step, with all of gravity. */
  readonly final: Vec3 = vec3();
  /** The same, before any clip. */
  readonly unclipped: Vec3 = vec3();
  readonly clipped: Vec3 = vec3();
  readonly clippedFinal: Vec3 = vec3();
  readonly crease: Vec3 = vec3();
  readonly contacts: readonly Vec3[] = [vec3(), vec3(), vec3(), vec3(), vec3()];
  contactCount = 0;
  readonly timeLeft: Scalar = new Scalar();
}

/** Makes a move that stays in the clearing, which is most of them. Otherwise it does nothing and returns false. */
export function glide(p: IdTech3Player, gravity: boolean): boolean {
  const { origin, velocity, trace, dt } = p;
  const { to } = trace;
  const finalRise = gravity ? f(velocity[2] - f(p.tuning.gravity * dt)) : velocity[2];
  to[0] = origin[0] + f(velocity[0] * dt);
  to[1] = origin[1] + f(velocity[1] * dt);
  to[2] = origin[2] + f(f(velocity[2] + finalRise) * 0.5 * dt);
  if (!trace.clearing.allows(trace, origin, to)) return false;
  copy(origin, to);
  velocity[2] = finalRise;
  return true;
}

/** Moves for one step, along whatever is hit. Returns whether nothing was. The original is `PM_SlideMove`. */
export function slideMove(p: IdTech3Player, gravity: boolean): boolean {
  const { velocity, slide, trace } = p;
  const { final } = slide;
  copy(final, velocity);
  if (gravity) {
    final[2] -= f(p.tuning.gravity * p.dt);
    velocity[2] = f(velocity[2] + final[2]) * 0.5;
    if (p.hasGroundPlane) clip(velocity, velocity, p.ground.normal);
  }
  slide.timeLeft.value = p.dt;
  advance(p);
  if (trace.fraction === 1) {
    copy(velocity, final);
    return true;
  }

  copy(slide.unclipped, final);
  if (slideAlong(p)) {
    // While the timer runs, walls stop the player but take no speed.
    if (p.hidden.timer !== 0) copy(velocity, slide.unclipped);
    else if (gravity) copy(velocity, final);
  }
  return false;
}

function advance({ trace, origin, velocity, slide }: IdTech3Player): void {
  copy(trace.from, origin);
  addScaled(trace.to, origin, velocity, slide.timeLeft);
  trace.sweep();
  copy(origin, trace.position);
}

/** Carries on from a first hit. Returns false if the player is stuck. */
function slideAlong(p: IdTech3Player): boolean {
  const { velocity, slide, trace } = p;
  const { contacts, timeLeft } = slide;
  // The ground and the first direction count as contacts, so that the slide never turns against them.
  slide.contactCount = 0;
  if (p.hasGroundPlane) copy(contacts[slide.contactCount++], p.ground.normal);
  copy(contacts[slide.contactCount], velocity);
  normalize(contacts[slide.contactCount++]);

  for (let bump = 1; trace.fraction < 1; bump++) {
    if (trace.allSolid) {
      velocity[2] = 0;
      return false;
    }
    p.events.bump(trace.normal);
    timeLeft.value = f(timeLeft.value - f(timeLeft.value * trace.fraction));
    if (slide.contactCount === MAX_CONTACTS || !deflect(slide, velocity, trace.normal)) {
      clear(velocity);
      return false;
    }
    if (bump === MAX_BUMPS) break;
    advance(p);
  }
  return true;
}

/** Turns the velocity away from a newly hit plane. Returns false if the contacts leave no way out. */
function deflect(slide: Slide, velocity: Vec3, normal: Vec3): boolean {
  const { contacts } = slide;
  for (let known = 0; known < slide.contactCount; known++) {
    if (dot(normal, contacts[known]).value > SAME_PLANE) {
      // The same plane again, through rounding: nudge away from it.
      add(velocity, velocity, normal);
      return true;
    }
  }
  copy(contacts[slide.contactCount++], normal);
  for (let first = 0; first < slide.contactCount; first++) {
    if (dot(velocity, contacts[first]).value < LEAVING) return clipToContacts(slide, velocity, first);
  }
  return true;
}

function clipToContacts(slide: Slide, velocity: Vec3, first: number): boolean {
  const { contacts, contactCount, clipped, clippedFinal, final, crease } = slide;
  clip(clipped, velocity, contacts[first]);
  clip(clippedFinal, final, contacts[first]);
  for (let second = 0; second < contactCount; second++) {
    if (second === first || dot(clipped, contacts[second]).value >= LEAVING) continue;
    clip(clipped, clipped, contacts[second]);
    clip(clippedFinal, clippedFinal, contacts[second]);
    if (dot(clipped, contacts[first]).value >= 0) continue;

    cross(crease, contacts[first], contacts[second]);
    normalize(crease);
    scale(clipped, crease, dot(crease, velocity));
    scale(clippedFinal, crease, dot(crease, final));
    for (let third = 0; third < contactCount; third++) {
      if (third !== first && third !== second && dot(clipped, contacts[third]).value < LEAVING) return false;
    }
  }
  copy(velocity, clipped);
  copy(final, clippedFinal);
  return true;
}
