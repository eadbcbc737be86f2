// A bound on distance in the air that charges for coming round to +x. A plain push of length a adds at most
// w² − (a − w)² to speed², where w is the wish speed. So whoever turns harder than w a tick pays in speed.

import { acos, atan2, cos, hypot } from '../../math/functions.ts';
import type { PushLaw } from '../../movement/limits.ts';
import type { SpeedLimit } from '../limit.ts';
import type { Problem } from './problem.ts';

/** Each tick's speeds are cut into this many bands. */
const BANDS = 256;
/** Later ticks count as pointing along +x. */
const MOST_TURNING_TICKS = 256;
/** Far more than float32 rounding adds in a tick: as a share of speed², and in radians. */
const ERROR = 1 / (1 << 17);
/** A game may stop a crawl that is slower than this. */
const CRAWL = 2;

/** Without the rounding of the origin. It is infinite unless every tick is one plain push, with nothing snapped or capped. */
export function turningBound(problem: Problem, limit: SpeedLimit): number {
  const { air, axisCap = Infinity } = limit.limits;
  const { game, medium, ticks, x, y } = problem;
  const law = limit.plainAirPush;
  if (medium !== 'air' || game.snap !== 'none' || law === undefined) return Infinity;
  const heading = Math.abs(atan2(y, x));
  const start = hypot(x, y);
  let distance = 0;
  let isRound = false;
  for (let tick = 1, top = start; tick <= ticks; tick++) {
    top = limit.after('air', top);
    if (!isRound && top >= axisCap) return Infinity;
    const bottom = slowest(law, start, top, tick);
    let pace: number = isRound ? top : -Infinity;
    for (let band = 0; band < BANDS && !isRound; band++) {
      const [low, high] = [band, band + 1].map((edge) => bottom + ((top - bottom) * edge) / BANDS);
      const share = cos(Math.max(0, heading - mostTurn(law, start, top, tick, low)));
      pace = Math.max(pace, share * (share > 0 ? high : low));
    }
    isRound ||= pace >= top * (1 - ERROR) || tick === MOST_TURNING_TICKS;
    distance += (pace + top * ERROR) * air[0].seconds;
  }
  return distance;
}

/** The least speed after some ticks. `top` is more than any on the way. */
function slowest({ step }: PushLaw, start: number, top: number, ticks: number): number {
  const speed = start - ticks * (step + top * ERROR);
  return speed < CRAWL ? 0 : speed;
}

/** The most radians through which a player turns who has at least `speed` after `ticks`. */
function mostTurn(law: PushLaw, start: number, top: number, ticks: number, speed: number): number {
  const { wishspeed } = law;
  const gain = wishspeed * wishspeed + (top * top + law.step * law.step) * ERROR;
  // The squares of all that the pushes had beyond the wish speed add up to the speed² that was given up.
  const givenUp = Math.max(0, start * start + ticks * gain - speed * speed);
  const step = Math.min(law.step, wishspeed + Math.sqrt(givenUp));
  let [byStep, sum, squares, stretch] = [0, 0, 0, 1];
  for (let tick = 1; tick <= ticks; tick++) {
    const behind = Math.sqrt(Math.max(0, speed * speed - (ticks - tick) * gain));
    const floor = Math.max(behind, slowest(law, start, top, tick));
    if (floor <= step + CRAWL) return Math.PI;
    // A push of a that leaves a speed of s turns by no more than asin(a / s).
    const angle = Math.PI / 2 - acos(step / floor);
    byStep += angle;
    if (step > 0) stretch = Math.max(stretch, (angle * floor) / step);
    sum += 1 / floor;
    squares += 1 / (floor * floor);
  }
  return Math.min(byStep, stretch * (wishspeed * sum + Math.sqrt(givenUp * squares))) + ticks * ERROR;
}
