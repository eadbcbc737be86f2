// What the SDK's duck and CS:GO's have in common.

import { checkGround } from './ground.ts';
import type { SourcePlayer } from './player.ts';

const f = Math.fround;

export const STANDING_EYES = 64;

/** Whether the tall hull fits: in place on the ground, and with the legs let down in the air. */
export function hasRoomToStand({ trace, origin, onGround, rules }: SourcePlayer): boolean {
  const worn = trace.hull;
  trace.hull = rules.standingHull;
  trace.setEnds(origin);
  if (!onGround) trace.to[2] -= rules.airDuckLift;
  trace.sweep();
  trace.hull = worn;
  return !trace.startSolid && trace.fraction === 1;
}

/**
 * Ends a transition. In the air the legs move and not just the head, and the ground test follows at once,
 * so standing up just above a floor lands early: the duckbug.
 */
export function finishDuck(p: SourcePlayer, down: boolean): void {
  if (!p.onGround && !down) p.origin[2] -= p.rules.airDuckLift;
  else if (!p.onGround && !p.rules.isLow(p)) p.origin[2] += p.rules.airDuckLift;
  holdStance(p, down);
  checkGround(p);
}

/** Makes the player fully ducked or fully upright where they are. */
export function holdStance(p: SourcePlayer, down: boolean): void {
  p.crouched = down;
  p.hidden.ducking = false;
  p.takeStance();
}

/** Eases the eyes down by the share in `factor`. */
export function lowerEyes(p: SourcePlayer): void {
  const share = p.factor.value;
  const square = f(share * share);
  const eased = f(f(3 * square) - f(2 * square * share));
  p.eyeHeight = f(f(p.rules.crouchedEyes * eased) + f(STANDING_EYES * f(1 - eased)));
}
