import { Scalar } from '../../math/scalar.ts';
import { addScaled, clear, copy, cross, dot, scale, type Vec3, vec3 } from '../../math/vec3.ts';
import { isOnLadder } from './hidden.ts';
import type { SourcePlayer } from './player.ts';
import { normalize } from './view.ts';

const f = Math.fround;

const MAX_BUMPS = 4;

/** The scratch space of one slide. */
export class Slide {
  /** The velocity on entry, which the slide may not turn against. */
  readonly first: Vec3 = vec3();
  /** The velocity that clips start from: that of the last sweep which made progress. */
  readonly unclipped: Vec3 = vec3();
  readonly crease: Vec3 = vec3();
  readonly reached: Vec3 = vec3();
  /** The planes touched since the last progress. */
  readonly contacts: readonly Vec3[] = [vec3(), vec3(), vec3(), vec3()];
  contactCount = 0;
  readonly timeLeft: Scalar = new Scalar();
}

/** Removes the part along a normal in full, with no overbounce. Each game deals in its own way with what rounding leaves. */
export function project(out: Vec3, velocity: Vec3, normal: Vec3): void {
  const into = dot(velocity, normal).value;
  out[0] = velocity[0] - f(normal[0] * into);
  out[1] = velocity[1] - f(normal[1] * into);
  out[2] = velocity[2] - f(normal[2] * into);
}

/** Moves for one tick, along whatever is hit. The original is `TryPlayerMove`. */
export function slideMove(p: SourcePlayer): void {
  p.slide.timeLeft.value = p.dt;
  advance(p);
  if (p.trace.endsFree) copy(p.origin, p.trace.position);
  else if (!slideAlong(p)) clear(p.velocity);
}

function advance({ trace, origin, velocity, slide }: SourcePlayer): void {
  copy(trace.from, origin);
  addScaled(trace.to, origin, velocity, slide.timeLeft);
  trace.sweep();
}

/** Carries on from a first sweep that came near something. Returns false if the player is stopped dead. */
function slideAlong(p: SourcePlayer): boolean {
  const { origin, velocity, slide, trace } = p;
  const { timeLeft } = slide;
  copy(slide.first, velocity);
  copy(slide.unclipped, velocity);
  slide.contactCount = 0;
  let progressed = false;
  for (let bump = 1; !trace.allSolid && dot(velocity, velocity).value > 0; bump++) {
    if (trace.fraction === 1) return endFreeMove(p);
    if (trace.fraction > 0) {
      progressed = true;
      copy(origin, trace.position);
      copy(slide.unclipped, velocity);
      slide.contactCount = 0;
    }
    p.events.bump(trace.normal);
    timeLeft.value = f(timeLeft.value - f(timeLeft.value * trace.fraction));
    copy(slide.contacts[slide.contactCount++], trace.normal);
    if (!deflect(p)) return false;
    if (bump === MAX_BUMPS) return progressed;
    advance(p);
  }
  return false;
}

/** A free sweep can still end in a solid, through rounding. The game then stops the player: surfers' "ramp bug". */
function endFreeMove({ trace, origin, slide }: SourcePlayer): boolean {
  copy(slide.reached, trace.position);
  if (!trace.endsFree && !trace.fitsAt(slide.reached)) return false;
  copy(origin, slide.reached);
  return true;
}

/** Turns the velocity along the contacts. Returns false if they leave no way on. */
function deflect(p: SourcePlayer): boolean {
  const { velocity, slide, rules } = p;
  const { contacts, contactCount, unclipped, crease } = slide;
  if (contactCount === 1 && !p.onGround && !isOnLadder(p)) {
    rules.clip(velocity, unclipped, contacts[0]);
    copy(unclipped, velocity);
    return true;
  }
  let free = false;
  for (let tried = 0; tried < contactCount && !free; tried++) {
    rules.clip(velocity, unclipped, contacts[tried]);
    free = true;
    for (let other = 0; other < contactCount; other++) {
      if (other !== tried && dot(velocity, contacts[other]).value < 0) free = false;
    }
  }
  if (!free) {
    if (contactCount !== 2) return false;
    cross(crease, contacts[0], contacts[1]);
    normalize(crease);
    scale(velocity, crease, dot(crease, velocity));
  }
  // Turning back would make the player shake in a corner.
  return dot(velocity, slide.first).value > 0;
}
