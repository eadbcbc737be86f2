// Coaching asks several times a tick whether some yaw would have gained more. At speed in open air there is a shortcut:
// before rounding, the gain peaks at the textbook angle and falls away on both sides, so only that peak is searched.

import { angleOfProjection, pushLength, speedAfterPush } from '../movement/push-model.ts';
import { DEGREES_PER_RADIAN } from './aim.ts';
import { fastestOnSide } from './best.ts';
import { type Curve, PLAIN_PUSH, SAME_WISHSPEED, SHORT_OF_SQUARE, type Side } from './curve.ts';
import { noise, rawSpeed, type Sample } from './sample.ts';
import { fastestCell } from './snap-zones.ts';

/** The fastest sample on one side, or any one if none is faster than `toBeat`. */
export function bestAbove(curve: Curve, side: Side, toBeat: Sample): Sample {
  curve.begin();
  return inOpenAir(curve, side, toBeat) ?? fastestOnSide(curve, side);
}

/** The shortcut. It gives nothing unless the ticks that it tries agree with the model of the push. */
function inOpenAir(curve: Curve, side: Side, toBeat: Sample): Sample | undefined {
  const { probe, ahead, metSpeed } = curve;
  const { wishspeed, step } = ahead;
  if (probe.onGround || probe.snap.truncates || !(metSpeed > wishspeed + Math.min(step, wishspeed))) return;
  const peak = curve.textbook(side);
  if (!isPushAlone(curve, peak) || Math.abs(peak.wishspeed - wishspeed) > SAME_WISHSPEED) return;
  if (!probe.snap.rounds) return probe.unexplained < PLAIN_PUSH ? peak : undefined;
  // The textbook's yaw can be a yaw step or two from the very top.
  if (rawSpeed(peak) + probe.snap.maxSpeedGain + (4 * Math.PI * step) / probe.yawCount <= toBeat.speed) return peak;

  const sign = side === 'left' ? 1 : -1;
  const limit = Math.ceil((angleOfProjection(wishspeed, metSpeed) * DEGREES_PER_RADIAN) / probe.yawStep) + 1;
  const square = (probe.yawCount >> 2) - SHORT_OF_SQUARE;
  const atPeak = sign * (peak.yawIndex - ahead.yawIndex);
  if (limit >= atPeak || atPeak >= square) return;
  const inner = curve.sample(ahead.yawIndex + sign * limit);
  const outer = curve.sample(ahead.yawIndex + sign * square);
  if (!isPushAlone(curve, inner) || !isPushAlone(curve, outer)) return;
  const top = search(curve, peak, outer, search(curve, inner, peak, toBeat));

  // Outside that span only rounding adds speed: inwards if air control turns the velocity, and outwards just past it.
  if (top.speed >= rawSpeed(outer) + probe.snap.maxSpeedGain) return top;
  if (probe.unexplained >= PLAIN_PUSH) return;
  const beyond = curve.sample(outer.yawIndex + sign * (probe.yawCount >> 4));
  const fastestOfAll = search(curve, outer, beyond, top.speed < ahead.speed ? ahead : top);
  return fastestOfAll.speed >= rawSpeed(beyond) + probe.snap.maxSpeedGain ? fastestOfAll : undefined;
}

/** Between two samples, in either order. */
function search(curve: Curve, a: Sample, b: Sample, toBeat: Sample): Sample {
  const from = a.yawIndex < b.yawIndex ? a : b;
  const to = from === a ? b : a;
  from.next = to;
  from.depth = 0;
  to.previous = from;
  curve.findKinks(from, to);
  return fastestCell(curve, from, to, toBeat);
}

/** Whether the push accounts for the unrounded speed. Air control may have turned it since. */
function isPushAlone({ probe, metSpeed, multiStep }: Curve, sample: Sample): boolean {
  const { projection } = sample;
  const expected = speedAfterPush(metSpeed, pushLength(sample.wishspeed, sample.step, projection), projection);
  return !multiStep && !probe.clipped && Math.abs(rawSpeed(sample) - expected) < 4 * noise(sample);
}
