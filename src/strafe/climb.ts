// Finding the top of a curve that is not rounded. Between two kinks it has at most one peak.

import type { Curve } from './curve.ts';
import { type Goal, highest, noise, type Sample, score } from './sample.ts';

/** The slope at the end of an interval is felt this share of the way in. */
const FEELER = 1 / 64;
const GOLDEN_SECTION = 0.381966;

/** The highest sample there can be from `from` to `to`. */
export function climb(curve: Curve, from: Sample, to: Sample, goal: Goal): Sample {
  let top = highest(from, to, goal);
  for (let a = from; a !== to; ) {
    const b = a.next;
    const high = score(a, goal) >= score(b, goal) ? a : b;
    const width = b.notch - a.notch;
    if (width > 1 && score(high, goal) + curve.sag(a) > score(top, goal) + noise(top)) {
      const reach = Math.ceil(width * FEELER);
      const inside = curve.split(a, high === a ? a.notch + reach : b.notch - reach);
      const peak = score(inside, goal) > score(high, goal) + noise(high) ? closeIn(curve, inside, goal) : inside;
      if (score(peak, goal) > score(top, goal)) top = peak;
    }
    a = b;
  }
  return top;
}

/** A golden-section search from a sample that is higher than both its neighbours. */
function closeIn(curve: Curve, start: Sample, goal: Goal): Sample {
  for (let peak = start; ; ) {
    const { previous, next } = peak;
    const before = peak.notch - previous.notch;
    const after = next.notch - peak.notch;
    const drop = score(peak, goal) - Math.min(score(previous, goal), score(next, goal));
    if (Math.max(before, after) <= 1 || drop < noise(peak)) return peak;
    const tried =
      after > before
        ? curve.split(peak, peak.notch + Math.ceil(after * GOLDEN_SECTION))
        : curve.split(previous, peak.notch - Math.ceil(before * GOLDEN_SECTION));
    if (score(tried, goal) > score(peak, goal)) peak = tried;
  }
}
