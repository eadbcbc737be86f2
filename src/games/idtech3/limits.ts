import type { Command } from '../../movement/command.ts';
import {
  fastestPush,
  hasKnownStages,
  type Limits,
  type PushLaw,
  plainPush,
  type StepLimit,
} from '../../movement/limits.ts';
import { cpmRules } from './cpm.ts';
import { eliteForceRules } from './elite-force.ts';
import { friction } from './moves.ts';
import type { IdTech3Player } from './player.ts';
import { quake3Rules } from './quake3.ts';

const f = Math.fround;

const KNOWN = [quake3Rules, cpmRules, eliteForceRules];
const FULL_KEY = 127;
const WALK_KEY = 64;
/** Keys that push with more than this share of full strength are listed one by one, where they are few. */
const NEARLY_FULL = 0.97;
/** So fast that no wish speed is reached, and air control acts alone. */
const OUTRUNNING = 1 << 20;

/** `p` is scratch. */
export function idTech3Limits(p: IdTech3Player, msec: number): Limits | undefined {
  const { rules, tuning } = p;
  if (!hasKnownStages(rules, KNOWN, ['jump', 'waterDrag']) || rules.groundAccelerate < 0) return undefined;
  const steps: number[] = [];
  for (let left = Math.min(msec, tuning.longestCommand); left > 0; left -= tuning.longestStep) {
    steps.push(f(Math.min(left, tuning.longestStep) * 0.001));
  }
  return {
    air: steps.map((seconds) => stepOf(seconds, airPushes(p, seconds), (speed) => speed)),
    ground: steps.map((seconds) => {
      const push = plainPush(tuning.speed, rules.groundAccelerate * seconds * tuning.speed);
      return stepOf(seconds, [push], (speed) => afterFriction(p, seconds, speed));
    }),
    airKeys: 'any',
    plainJump: KNOWN.some((known) => known.jump === rules.jump),
  };
}

function stepOf(seconds: number, pushes: readonly PushLaw[], slowed: (speed: number) => number): StepLimit {
  return {
    seconds,
    pushes,
    reach: Math.max(...pushes.map((push) => push.brakeStep + push.turn)),
    fastest: (speed) => {
      const met = slowed(speed);
      return pushes.reduce((most, push) => Math.max(most, fastestPush(push, met)), 0);
    },
  };
}

function afterFriction(p: IdTech3Player, seconds: number, speed: number): number {
  p.dt = seconds;
  p.onGround = true;
  p.velocity.set([speed, 0, 0]);
  friction(p);
  return p.velocity[0];
}

/** Both keys together push at least as hard as one, but in CPM one alone has rules of its own. */
function airPushes(p: IdTech3Player, seconds: number): PushLaw[] {
  p.dt = seconds;
  const both = airPush(p, FULL_KEY, FULL_KEY);
  if (p.rules.airAccelerate === eliteForceRules.airAccelerate) return [{ ...both, strongest: longestKeys() }];
  if (p.rules.airAccelerate !== cpmRules.airAccelerate) return [both];
  return [
    both,
    { ...airPush(p, 0, FULL_KEY), strongest: strongestSideKeys(p) },
    { ...airPush(p, FULL_KEY, 0), turn: airControl(p) },
  ];
}

/** In Elite Force the push follows the keys' length. */
function longestKeys(): PushLaw['strongest'] {
  const keys: Command[] = [];
  const least = NEARLY_FULL * NEARLY_FULL * 2 * FULL_KEY * FULL_KEY;
  for (let forward = FULL_KEY; forward > 0; forward--) {
    for (let right = FULL_KEY; forward * forward + right * right > least; right--) {
      keys.push({ forward: forward / FULL_KEY, right: right / FULL_KEY });
    }
  }
  return { keys, rest: NEARLY_FULL, isWhole: true };
}

/** Most strengths of CPM's side key reach its low wish speed, and so push alike. */
function strongestSideKeys(p: IdTech3Player): PushLaw['strongest'] {
  const full = airPush(p, 0, FULL_KEY).wishspeed;
  const keys: Command[] = [{ right: 1 }];
  for (const up of [FULL_KEY, WALK_KEY, 0]) {
    p.upMove = up;
    const unit = up || FULL_KEY;
    for (let right = 1; right <= unit; right++) {
      const { wishspeed } = airPush(p, 0, right);
      if (wishspeed <= NEARLY_FULL * full || wishspeed >= full) continue;
      keys.push({ right: right / unit, jump: up > 0, walk: up === WALK_KEY });
    }
  }
  return { keys, rest: NEARLY_FULL, isWhole: false };
}

/** Takes the game's own account of a push with the motion, and of one against it. */
function airPush(p: IdTech3Player, forward: number, right: number): PushLaw {
  const [along, against] = [1, -1].map((speed) => {
    pushAslant(p, forward, right, speed);
    return plainPush(p.push.wishspeed, p.push.step);
  });
  return { ...along, brakeWishspeed: against.wishspeed, brakeStep: against.step };
}

/** Works `PushLaw.turn` out from how far one step turns. */
function airControl(p: IdTech3Player): number {
  pushAslant(p, FULL_KEY, 0, OUTRUNNING);
  const [cos, sin] = p.push.wishdir;
  const [x, y] = p.velocity;
  return (OUTRUNNING * y) / (cos * cos * (sin * x - cos * y));
}

function pushAslant(p: IdTech3Player, forward: number, right: number, speed: number): void {
  p.forwardMove = forward;
  p.rightMove = right;
  p.velocity.set([speed, 0, 0]);
  p.push.wishdir.set([0.6, 0.8, 0]);
  p.push.wishspeed = f(Math.sqrt(forward * forward + right * right));
  p.rules.airAccelerate(p);
}
