// Holding a whole run against the best asks several questions a tick. At speed in open air they have a short
// answer: before rounding, speed is gained only past the wish speed's limit, and falls away from the textbook angle.

import { acos } from '../math/functions.ts';
import { DEGREES_PER_RADIAN } from './aim.ts';
import { fastest } from './best.ts';
import { type Curve, PLAIN_PUSH, SAME_WISHSPEED, SHORT_OF_SQUARE, type Side } from './curve.ts';
import { noise, type Sample } from './sample.ts';
import { fastestCell } from './snap.ts';
import { textbook } from './zones.ts';

/** The fastest sample on one side, or any that is no faster than `rival` if that cannot be beaten. */
export function beat(curve: Curve, side: Side, rival: Sample): Sample {
  curve.begin();
  const top = inOpenAir(curve, side, rival);
  if (top !== undefined) return top;
  curve.cover(side, true);
  return side === 'left' ? fastest(curve, curve.ahead, curve.last) : fastest(curve, curve.first, curve.ahead);
}

/** Gives nothing unless the ticks that it tries bear the short answer out. */
function inOpenAir(curve: Curve, side: Side, rival: Sample): Sample | undefined {
  const { probe, ahead, metSpeed } = curve;
  const { wishspeed, step } = ahead;
  if (probe.onGround || probe.snap === 'truncate' || !(metSpeed > wishspeed + Math.min(step, wishspeed))) return;
  const peak = textbook(curve, side);
  if (!isPushAlone(curve, peak) || Math.abs(peak.wishspeed - wishspeed) > SAME_WISHSPEED) return;
  if (probe.snap === 'none') return probe.unexplained < PLAIN_PUSH ? peak : undefined;
  // The textbook's yaw can be a notch or two off the very top.
  if (rawSpeed(peak) + probe.rounding + (4 * Math.PI * step) / probe.notches <= rival.speed) return peak;

  const sign = side === 'left' ? 1 : -1;
  const limit = Math.ceil((acos(wishspeed / metSpeed) * DEGREES_PER_RADIAN) / probe.notchSize) + 1;
  const square = (probe.notches >> 2) - SHORT_OF_SQUARE;
  const atPeak = sign * (peak.notch - ahead.notch);
  if (limit >= atPeak || atPeak >= square) return;
  const inner = curve.sample(ahead.notch + sign * limit);
  const outer = curve.sample(ahead.notch + sign * square);
  if (!isPushAlone(curve, inner) || !isPushAlone(curve, outer)) return;
  const top = search(curve, peak, outer, search(curve, inner, peak, rival));

  // Outside that span only rounding adds speed: inwards if air control turns the velocity, and outwards just past it.
  if (top.speed >= rawSpeed(outer) + probe.rounding) return top;
  if (probe.unexplained >= PLAIN_PUSH) return;
  const beyond = curve.sample(outer.notch + sign * (probe.notches >> 4));
  const fastestOfAll = search(curve, outer, beyond, top.speed < ahead.speed ? ahead : top);
  return fastestOfAll.speed >= rawSpeed(beyond) + probe.rounding ? fastestOfAll : undefined;
}

/** Between two samples, in either order, from one of which the unrounded speed falls to the other. */
function search(curve: Curve, a: Sample, b: Sample, rival: Sample): Sample {
  const from = a.notch < b.notch ? a : b;
  const to = from === a ? b : a;
  from.next = to;
  from.depth = 0;
  to.previous = from;
  curve.findKinks(from, to);
  return fastestCell(curve, from, to, rival, true);
}

const rawSpeed = ({ rawX, rawY }: Sample): number => Math.sqrt(rawX * rawX + rawY * rawY);

/** Whether the push accounts for the unrounded speed. Air control may have turned it since. */
function isPushAlone({ probe, metSpeed, stepped }: Curve, sample: Sample): boolean {
  const { projection } = sample;
  const push = Math.max(0, Math.min(sample.step, sample.wishspeed - projection));
  const expected = Math.sqrt(metSpeed * metSpeed + push * (2 * projection + push));
  return !stepped && !probe.scraping && Math.abs(rawSpeed(sample) - expected) < 4 * noise(sample);
}
