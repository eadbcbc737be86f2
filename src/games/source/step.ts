import { copy, type Vec3, vec3 } from '../../math/vec3.ts';
import { hitFloor } from './ground.ts';
import type { SourcePlayer } from './player.ts';
import { slideMove } from './slide.ts';
import { sourceSweep } from './tracer.ts';

const f = Math.fround;

/** The scratch space of one step move: where it began, and where the plain slide ended. */
export class Stair {
  readonly origin: Vec3 = vec3();
  readonly velocity: Vec3 = vec3();
  readonly lowOrigin: Vec3 = vec3();
  readonly lowVelocity: Vec3 = vec3();
}

/** Slides both at this height and a stair higher, and keeps the one that went further. The original is `StepMove`. */
export function stepMove(p: SourcePlayer): void {
  const { origin, velocity, stair, events } = p;
  copy(stair.origin, origin);
  copy(stair.velocity, velocity);
  slideMove(p);
  copy(stair.lowOrigin, origin);
  copy(stair.lowVelocity, velocity);
  const { hitWall, hitCeiling } = events;

  events.hitWall = false;
  copy(origin, stair.origin);
  copy(velocity, stair.velocity);
  shift(p, 1);
  slideMove(p);
  shift(p, -1);

  if (hitFloor(p) && !isFurther(stair.lowOrigin, origin, stair.origin)) {
    // Keeping the plain slide's climb is what launches a fast runner off a ramp.
    velocity[2] = stair.lowVelocity[2];
    if (hitWall) events.stepped = f(origin[2] - stair.origin[2]);
    return;
  }
  copy(origin, stair.lowOrigin);
  copy(velocity, stair.lowVelocity);
  events.hitWall = hitWall;
  events.hitCeiling = hitCeiling;
}

/** Moves a stair's height up (1) or down (-1), as far as there is room. */
function shift({ trace, origin, tuning }: SourcePlayer, direction: number): void {
  trace.setEnds(origin);
  trace.to[2] += direction * f(tuning.stepHeight + sourceSweep.gap);
  trace.sweep();
  if (!trace.startSolid) copy(origin, trace.position);
}

function isFurther(a: Vec3, b: Vec3, from: Vec3): boolean {
  const ax = f(a[0] - from[0]);
  const ay = f(a[1] - from[1]);
  const bx = f(b[0] - from[0]);
  const by = f(b[1] - from[1]);
  return f(f(ax * ax) + f(ay * ay)) > f(f(bx * bx) + f(by * by));
}
