import { climb } from './climb.ts';
import type { Curve, Side } from './curve.ts';
import { highest, type Measure, noise, type Sample, SPEED, sameVelocity, score } from './sample.ts';
import { fastestCell, splitAtEdge } from './snap-zones.ts';

/** To aim at its middle, the edges of a band of ties are found to within this share of its width. */
const BAND_PRECISION = 1 / 16;
/** Ties that span fewer degrees than this are the top of a peak, not a band. */
const NARROWEST_BAND = 0.1;

/** A sample with the highest speed from `from` to `to`. */
export function fastest(curve: Curve, from: Sample, to: Sample): Sample {
  return curve.probe.snap.rounds ? fastestCell(curve, from, to) : climb(curve, from, to, SPEED);
}

/** Covers one side, and gives its fastest sample. */
export function fastestOnSide(curve: Curve, side: Side): Sample {
  curve.cover(side, true);
  return side === 'left' ? fastest(curve, curve.ahead, curve.last) : fastest(curve, curve.first, curve.ahead);
}

/** The highest sample from `from` to `to`. In a game that snaps, all cells must have been found. */
export function topOf(curve: Curve, from: Sample, to: Sample, measure: Measure): Sample {
  return curve.probe.snap.rounds ? highest(from, to, measure) : climb(curve, from, to, measure);
}

/** The first and last samples of the band of yaws that tie with `top`. */
export function tiedBand(
  curve: Curve,
  top: Sample,
  from: Sample,
  to: Sample,
  measure: Measure,
  precision: number = BAND_PRECISION,
): [Sample, Sample] {
  const snaps = curve.probe.snap.rounds;
  let low = top;
  let high = top;
  for (;;) {
    while (low !== from && ties(low.previous, top, measure, snaps)) low = low.previous;
    while (high !== to && ties(high.next, top, measure, snaps)) high = high.next;
    const width = high.yawIndex - low.yawIndex;
    if (!snaps && width * curve.probe.yawStep < NARROWEST_BAND) return [top, top];
    const before = low === from ? 0 : low.yawIndex - low.previous.yawIndex;
    const after = high === to ? 0 : high.next.yawIndex - high.yawIndex;
    if (Math.max(before, after) <= Math.max(1, snaps ? 1 : width * precision)) return [low, high];
    const edge = before > after ? low.previous : high;
    if (snaps) splitAtEdge(curve, edge);
    else curve.halve(edge);
  }
}

/** The middle of that band, which leaves the most room for error. */
export function centre(curve: Curve, top: Sample, from: Sample, to: Sample, measure: Measure): Sample {
  const snaps = curve.probe.snap.rounds;
  const [low, high] = tiedBand(curve, top, from, to, measure);
  if (!snaps && low === high) return top;
  // With nothing to choose between any two yaws, look ahead.
  if (low === from && high === to) return curve.ahead;
  const middle = curve.sample((low.yawIndex + high.yawIndex) >> 1);
  // The top may have been interpolated, and then has no push of its own.
  return ties(middle, top, measure, snaps) ? middle : curve.sample(top.yawIndex);
}

function ties(sample: Sample, top: Sample, measure: Measure, snaps: boolean): boolean {
  return snaps ? sameVelocity(sample, top) : score(sample, measure) >= score(top, measure) - 2 * noise(top);
}
