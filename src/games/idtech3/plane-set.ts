// Quake 3's tests of a box against one convex solid.

import { touches } from '../../world/box-index.ts';
import { QUAKE3_GAP } from '../../world/trace.ts';
import { Shape, SLANTED } from '../../world/world.ts';
import type { IdTech3Trace } from './trace.ts';

const f = Math.fround;
const FACET = Shape.facet;
const NO_AXIS = SLANTED;
const EPSILON = QUAKE3_GAP;

/**
 * Sweeps the box against a solid. Returns the plane by which it enters, with the fraction in `trace.entry`,
 * or -1. A start inside a brush is no hit, and is noted in the trace.
 */
export function enter(trace: IdTech3Trace, solid: number): number {
  const { world, start, end } = trace;
  const { planes, axes } = world;
  const { half } = trace.hull;
  const first = world.firstPlane[solid];
  const last = world.firstPlane[solid + 1] - 1;
  let entered = -1;
  let entry = -1;
  let exit = 1;
  let endsOutside = false;

  // The plane that ruled this solid out last time most likely does so again, so begin there.
  const slot = solid & (trace.lastMiss.length - 1);
  let plane = Math.min(first + trace.lastMiss[slot], last);
  for (let left = last - first; left >= 0; left--, plane = plane === first ? last : plane - 1) {
    const at = 4 * plane;
    const axis = axes[plane];
    let before = 0;
    let after = 0;
    if (axis === NO_AXIS) {
      const x = planes[at];
      const y = planes[at + 1];
      const z = planes[at + 2];
      const reach = f(f(f(half[0] * Math.abs(x)) + f(half[1] * Math.abs(y))) + f(half[2] * Math.abs(z)));
      const distance = f(planes[at + 3] + reach);
      before = f(f(f(f(start[0] * x) + f(start[1] * y)) + f(start[2] * z)) - distance);
      after = f(f(f(f(end[0] * x) + f(end[1] * y)) + f(end[2] * z)) - distance);
    } else {
      const sign = planes[at + axis];
      const distance = f(planes[at + 3] + half[axis]);
      before = f(start[axis] * sign - distance);
      after = f(end[axis] * sign - distance);
    }

    if (before > 0) {
      if (after >= EPSILON || after >= before) {
        trace.lastMiss[slot] = plane - first;
        return -1;
      }
      const fraction = before > EPSILON ? f((before - EPSILON) / f(before - after)) : 0;
      // The latest entry counts, and the plane listed earlier wins a tie.
      if (fraction > entry || (fraction === entry && plane < entered)) {
        entry = fraction;
        entered = plane;
      }
    } else if (after > 0) {
      endsOutside = true;
      const fraction = f((before + EPSILON) / f(before - after));
      if (fraction < exit) exit = fraction;
    }
  }

  if (world.shapes[solid] === FACET) {
    // A patch has no inside, and lets a box through from the back.
    if (entered === last) return -1;
  } else if (entered < 0) {
    trace.startSolid = true;
    if (!endsOutside) {
      trace.allSolid = true;
      trace.fraction = 0;
    }
  }
  trace.entry = entry;
  return entry < exit ? entered : -1;
}

/** Whether a solid holds the box at the start. Touching is inside. */
export function holdsBox(trace: IdTech3Trace, solid: number): boolean {
  const { world, start } = trace;
  const { planes } = world;
  const { half } = trace.hull;
  let first = world.firstPlane[solid];
  if (world.shapes[solid] !== FACET) {
    if (!touches(trace.nearby.box, world.bounds, 6 * solid)) return false;
    first += 6;
  }
  for (let at = 4 * first; at < 4 * world.firstPlane[solid + 1]; at += 4) {
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    const reach = f(f(f(half[0] * Math.abs(x)) + f(half[1] * Math.abs(y))) + f(half[2] * Math.abs(z)));
    if (f(f(f(start[0] * x) + f(start[1] * y)) + f(start[2] * z)) > f(planes[at + 3] + reach)) return false;
  }
  return true;
}
