// Whether a tick is clipped by a slanted plane can hang on the last bit, and so can a rounding between two steps of
// a command. The outcome then flickers from one yaw to the next, and no search by the curve's shape can be sure of it.

import { fastest } from './best.ts';
import { type Curve, PLAIN_PUSH } from './curve.ts';
import { noise, Sample } from './sample.ts';

/** Degrees between the samples that show where the curve is near its top. */
const COARSE_GAP = 0.7;
/** In units/s, twice the largest flicker seen. */
const FLICKER = 0.25;
/** Above this speed, float32 rounding alone is a flicker of nearly 0.001 units/s. */
const NOISY_SPEED = 2048;
/** Within this many degrees of the velocity, the cosine is 1 but for its last few bits. */
const CUSP = 0.06;

const tried = new Sample();

/** `found`, the top of a curve that has been searched, or a yaw that flickers higher. */
export function refineByScan(curve: Curve, found: Sample): Sample {
  const { probe, multiStep, hasOwnPush, ahead } = curve;
  if (probe.clipped || probe.uneven || multiStep || hasOwnPush) return scanNearTop(curve, found, FLICKER);
  if (probe.snap.rounds) return found;
  if (probe.speed > NOISY_SPEED) return scanNearTop(curve, found, 4 * noise(found));
  // Air control's penalty takes the root of 1 - cos², which magnifies the last bit of a wish along the velocity.
  const cusp = Math.ceil(CUSP / probe.yawStep);
  if (probe.onGround || probe.unexplained < PLAIN_PUSH || Math.abs(found.yawIndex - ahead.yawIndex) > cusp)
    return found;
  return scan(curve, found, ahead.yawIndex - cusp, ahead.yawIndex + cusp, () => true);
}

/** Tries each yaw at which a flicker of so many units/s could beat the top. */
function scanNearTop(curve: Curve, found: Sample, flicker: number): Sample {
  const { first, last } = curve;
  curve.fill(first, last, COARSE_GAP);
  const searched = fastest(curve, first, last);
  const mayWin = (a: Sample, top: Sample): boolean =>
    curve.deviation(a) > 0 && highestFlicker(curve, a, flicker) > top.speed;
  return scan(curve, searched.speed > found.speed ? searched : found, first.yawIndex, last.yawIndex, mayWin);
}

/** Tries every 16-bit yaw between `from` and `to`, in the intervals that `mayWin`. Only those that beat the top are kept. */
function scan(
  curve: Curve,
  found: Sample,
  from: number,
  to: number,
  mayWin: (a: Sample, top: Sample) => boolean,
): Sample {
  const { probe } = curve;
  const stride = Math.max(1, probe.yawCount >> 16);
  let top = found;
  for (let a = curve.first, b = a.next; a !== curve.last; a = b, b = b.next) {
    if (!mayWin(a, top)) continue;
    const first = (Math.floor(Math.max(from, a.yawIndex) / stride) + 1) * stride;
    for (tried.yawIndex = first; tried.yawIndex < Math.min(to, b.yawIndex); tried.yawIndex += stride) {
      probe.measure(tried);
      if (tried.speed > top.speed) top = curve.split(b.previous, tried.yawIndex);
    }
  }
  return top;
}

/** The highest speed that a flicker could give between `a` and the next sample. */
function highestFlicker({ probe }: Curve, a: Sample, flicker: number): number {
  const b = a.next;
  if (!probe.snap.rounds) return Math.max(a.speed, b.speed) + flicker;
  const x = probe.snap.round(Math.max(Math.abs(a.rawX), Math.abs(b.rawX)) + flicker);
  const y = probe.snap.round(Math.max(Math.abs(a.rawY), Math.abs(b.rawY)) + flicker);
  return Math.sqrt(x * x + y * y);
}
