import { fastestPush, hasKnownStages, type Limits, plainPush, type StepLimit } from '../../movement/limits.ts';
import { csgo } from './csgo.ts';
import { type CsgoTuning, KNIFE_SPEED } from './csgo-player.ts';
import { csgoRules } from './csgo-rules.ts';
import { FAST_GROWTH, kztimer, MAX_MODIFIER } from './kztimer.ts';
import { FRICTION_FROM } from './moves.ts';
import type { SourcePlayer } from './player.ts';
import type { Tuning } from './rules.ts';
import { MAX_BONUS, simplekz } from './simplekz.ts';
import { source } from './source.ts';

/** For a player whose hidden state is one that play can reach. */
export function sourceLimits({ rules, tuning }: SourcePlayer, msec: number): Limits | undefined {
  const known = [source, csgo, simplekz, kztimer].map((game) => (game.newPlayer(game) as SourcePlayer).rules);
  if (!hasKnownStages(rules, known, ['jump', 'mayJump', 'slowClimb'])) return undefined;
  const [, , simple, timer] = known;
  const prestrafed = (speed: number): number => Math.min(speed, (tuning as CsgoTuning).speedLimit);
  let top = tuning.speed;
  if (rules.begin === simple.begin) top = prestrafed(KNIFE_SPEED + MAX_BONUS);
  if (rules.begin === timer.begin) top = prestrafed(KNIFE_SPEED * (MAX_MODIFIER + FAST_GROWTH));
  const seconds = Math.fround(msec / 1000);
  const air = plainPush(Math.min(top, tuning.airCap), tuning.airAccelerate * top * seconds);
  return {
    air: [{ seconds, pushes: [air], reach: air.step, fastest: (speed) => fastestPush(air, speed) }],
    ground: [walking(tuning, seconds, top, rules.groundAccelerate === csgoRules.groundAccelerate)],
    airKeys: 'any',
    axisCap: tuning.maxVelocity,
    plainJump: known.some((other) => other.jump === rules.jump),
  };
}

/** CS:GO `clamps`: its step never shrinks below the knife's, and it cuts the speed to the top speed afterwards. */
function walking(
  { accelerate, friction, stopSpeed }: Tuning,
  seconds: number,
  top: number,
  clamps: boolean,
): StepLimit {
  const push = plainPush(top, accelerate * seconds * (clamps ? Math.max(top, KNIFE_SPEED) : top));
  return {
    seconds,
    reach: push.step,
    fastest: (speed) => {
      const slowed = speed - Math.max(speed, stopSpeed) * friction * seconds;
      const pushed = fastestPush(push, Math.max(slowed, Math.min(speed, FRICTION_FROM)));
      return clamps ? Math.min(top, pushed) : pushed;
    },
  };
}
