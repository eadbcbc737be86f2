// The short sweeps by which a player looks for the floor and moves.

import type { Trace } from '../../collision/trace.ts';
import { addScaled, copy, type Vec3 } from '../../math/vec3.ts';
import type { DarkPlacesPlayer } from './player.ts';

const f = Math.fround;

/** Ground whose normal has no higher a z is too steep to stand on. */
const FLOOR_NORMAL_Z = f(0.7);

/** A vertical sweep, as heights over the origin. */
export interface Probe {
  readonly top: number;
  readonly bottom: number;
}

export function traceVertical({ trace, origin }: DarkPlacesPlayer, { top, bottom }: Probe): void {
  trace.setEnds(origin);
  trace.from[2] += top;
  trace.to[2] += bottom;
  trace.sweep();
}

export function hitFloor(trace: Trace): boolean {
  return trace.fraction < 1 && trace.normal[2] > FLOOR_NORMAL_Z;
}

/** Moves the player along the velocity for the time that is left, or until something is in the way. */
export function advance({ trace, origin, velocity, slide }: DarkPlacesPlayer): void {
  addScaled(trace.to, origin, velocity, slide.timeLeft);
  pushEntity(origin, trace);
}

/** Moves the player up by `lift`, or until something is in the way. */
export function moveUp(p: DarkPlacesPlayer): void {
  copy(p.trace.to, p.origin);
  p.trace.to[2] += p.lift;
  pushEntity(p.origin, p.trace);
}

/** A sweep that starts in a solid moves nothing. The original is `SV_PushEntity`. */
function pushEntity(origin: Vec3, trace: Trace): void {
  copy(trace.from, origin);
  trace.sweep();
  if (!trace.startSolid) copy(origin, trace.position);
}
