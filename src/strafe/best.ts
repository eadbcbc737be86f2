import { climb } from './climb.ts';
import type { Curve } from './curve.ts';
import { type Goal, highest, noise, type Sample, SPEED, sameVelocity, score } from './sample.ts';
import { fastestCell, splitAtEdge } from './snap.ts';

/** The edges of a band of ties are found to within this share of its width. */
const BAND_PRECISION = 1 / 16;
/** Ties that span fewer degrees than this are the top of a peak, not a band. */
const NARROWEST_BAND = 0.1;

/** A sample with the highest speed from `from` to `to`. */
export function fastest(curve: Curve, from: Sample, to: Sample): Sample {
  return curve.probe.snap === 'none' ? climb(curve, from, to, SPEED) : fastestCell(curve, from, to);
}

/** The sharpest turn from `from` to `to`. In a game that snaps, all cells must have been found. */
export function sharpest(curve: Curve, from: Sample, to: Sample, goal: Goal): Sample {
  return curve.probe.snap === 'none' ? climb(curve, from, to, goal) : highest(from, to, goal);
}

/** The middle of the band of yaws that tie with `top`, which leaves the most room for error. */
export function centre(curve: Curve, top: Sample, from: Sample, to: Sample, goal: Goal): Sample {
  const snaps = curve.probe.snap !== 'none';
  let low = top;
  let high = top;
  for (;;) {
    while (low !== from && ties(low.previous, top, goal, snaps)) low = low.previous;
    while (high !== to && ties(high.next, top, goal, snaps)) high = high.next;
    const width = high.notch - low.notch;
    if (!snaps && width * curve.probe.notchSize < NARROWEST_BAND) return top;
    const before = low === from ? 0 : low.notch - low.previous.notch;
    const after = high === to ? 0 : high.next.notch - high.notch;
    if (Math.max(before, after) <= Math.max(1, snaps ? 1 : width * BAND_PRECISION)) break;
    const edge = before > after ? low.previous : high;
    if (snaps) splitAtEdge(curve, edge);
    else curve.halve(edge);
  }
  // With nothing to choose between any two yaws, look ahead.
  if (low === from && high === to) return curve.ahead;
  const middle = curve.sample((low.notch + high.notch) >> 1);
  // The top may have been read off a sketch, which gives no account of its push.
  return ties(middle, top, goal, snaps) ? middle : curve.sample(top.notch);
}

function ties(sample: Sample, top: Sample, goal: Goal, snaps: boolean): boolean {
  return snaps ? sameVelocity(sample, top) : score(sample, goal) >= score(top, goal) - 2 * noise(top);
}
