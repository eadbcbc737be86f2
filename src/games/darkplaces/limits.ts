import { exp } from '../../math/functions.ts';
import { type FamilyLimits, fastestPush, pushLaw, type StepLimit, type TickLimits } from '../../movement/limits.ts';
import { CONTROL_SCALE } from './air.ts';
import { bound } from './arithmetic.ts';
import { SMALLEST_QW } from './general-push.ts';
import type { DarkPlacesPlayer } from './player.ts';
import type { Tuning } from './tuning.ts';

/** The clamp on gain lets a slower player pass a faster one. So the limit is the most over bands of speed this wide. */
const BAND = 1 / 8;

/** The air's push under one direction of the keys, at full strength. */
interface AirPush {
  readonly wishspeed: number;
  readonly step: number;
  readonly brakeStep: number;
  readonly qw: number;
}

export const darkPlacesLimits: FamilyLimits = { limitsOf, unusedStages: ['swim'], jumpStages: ['jump'] };

function limitsOf(p: DarkPlacesPlayer, msec: number): TickLimits | undefined {
  const { tuning, pace } = p;
  if (tuning.airStopAccelerate < 0) return undefined;
  p.input.read({ msec });
  pace.read(p.input);
  return {
    air: Array(pace.steps).fill(flying(tuning, pace.dt, [airPush(p, 1, 1), airPush(p, 0, 1)])),
    ground: Array(pace.steps).fill(walking(tuning, pace.dt, pace.normal.kept)),
    airKeys: 'eight directions',
  };
}

function walking({ maxSpeed, accelerate, friction, stopSpeed }: Tuning, seconds: number, kept: number): StepLimit {
  const push = pushLaw(maxSpeed, accelerate * seconds * maxSpeed);
  // A step that passes sv_stopspeed loses at least `friction` times its speed at every moment.
  const keptOnPassing = exp(-friction * seconds);
  const slowed = (speed: number): number =>
    speed < stopSpeed
      ? Math.max(0, speed - friction * seconds * stopSpeed)
      : Math.max(speed * kept, Math.min(stopSpeed, speed * keptOnPassing));
  return { seconds, reach: push.step, fastest: (speed) => fastestPush(push, slowed(speed)) };
}

/** Forward alone pushes as a diagonal does, and its air control never adds speed. */
function airPush({ input, keys, tuning, pace, factor }: DarkPlacesPlayer, forward: number, right: number): AirPush {
  input.read({ forward, right });
  keys.read(input);
  const wishspeed = Math.min(tuning.maxAirSpeed, keys.airSpeed);
  const [step, stopStep] = [tuning.airAccelerate, tuning.airStopAccelerate].map((rate) => {
    factor.value = rate;
    if (tuning.airStrafeAccelerate.value !== 0) keys.blend(factor, tuning.airStrafeAccelerate);
    return factor.value * pace.dt * wishspeed;
  });
  return { wishspeed, step, brakeStep: Math.max(step, stopStep), qw: keys.qw };
}

function flying(tuning: Tuning, seconds: number, pushes: readonly AirPush[]): StepLimit {
  const warsow = tuning.bunnyTurnAccelerate * tuning.maxSpeed * seconds;
  const within = (slowest: number, speed: number): number =>
    pushes.reduce((most, push) => Math.max(most, fastestGeneral(tuning, push, slowest, speed)), speed + warsow);
  // Past this, neither the free share nor the clamp depends on the speed.
  const settled = Math.max(tuning.airSpeedLimit, tuning.maxAirSpeed);
  const belowBand = [0];
  const turn = CONTROL_SCALE * Math.abs(tuning.airControl) * seconds;
  const push = Math.max(warsow, ...pushes.map(({ brakeStep }) => brakeStep));
  return {
    seconds,
    reach: tuning.airSidewaysFriction === 0 ? push + turn : Number.POSITIVE_INFINITY,
    fastest: (speed) => {
      const band = Math.floor(Math.min(speed, settled + BAND) / BAND);
      for (let last = belowBand.length - 1; last < band; last++) {
        belowBand.push(Math.max(belowBand[last], within(last * BAND, (last + 1) * BAND)));
      }
      return Math.max(belowBand[band], within(band * BAND, speed));
    },
  };
}

/** The most after a general push from any speed between the two. The free share and the clamp only shrink with speed. */
function fastestGeneral({ airSpeedLimit, airStretch }: Tuning, push: AirPush, slowest: number, speed: number): number {
  const { wishspeed, qw } = push;
  let share = Math.abs(qw);
  if (airSpeedLimit !== 0) {
    const room = (airSpeedLimit - bound(wishspeed, slowest, airSpeedLimit)) / Math.max(1, airSpeedLimit - wishspeed);
    // A weaker key may bring the wish speed below the limit, which leaves all the room.
    const mayHaveAll = slowest < airSpeedLimit && (slowest < wishspeed || airSpeedLimit - wishspeed < 1);
    share = bound(SMALLEST_QW, 1 - (1 - share) * (mayHaveAll ? 1 : Math.max(0, room)), 1);
  }
  const most = (step: number, mostAlong: number): number => {
    const free = step * (1 - share);
    const amount = (along: number): number => bound(0, wishspeed - along, step) * share + free;
    const gain = (along: number): number => amount(along) * (2 * along + amount(along));
    // The gain in speed² rises with the projection, but for a parabola where the share runs into the wish speed.
    const vertex = ((1 - share) * (share * wishspeed + free)) / Math.max(SMALLEST_QW, share * (2 - share));
    const peak = bound(-speed, bound(wishspeed - step, vertex, wishspeed), mostAlong);
    const pushed = Math.sqrt(speed * speed + Math.max(gain(peak), gain(mostAlong)));
    if (airStretch === 0 && qw >= 0) return pushed;
    return Math.min(pushed, speed + amount(slowest) * (airStretch > 0 ? airStretch : 1));
  };
  return Math.max(most(push.step, speed), most(push.brakeStep, 0));
}
