// CS:GO ducks by an amount that moves at a speed, and spamming the button wears that speed down.

import { copy } from '../../math/vec3.ts';
import { type CsgoPlayer, RESTED_DUCK_SPEED } from './csgo-player.ts';
import { finishDuck, hasRoomToStand, holdStance, lowerEyes } from './stance.ts';

const f = Math.fround;

/** The share of the top speed that a ducked player has. */
export const DUCKED_SPEED: number = f(0.34);
/** What each press or release takes off the duck speed. */
const SPAM_COST = 2;
/** Below this duck speed the button is ignored. Standing up is never slower. */
const LEAST_DUCK_SPEED = 1.5;
/** Duck speed regained a second, and the extra for a player who has moved this far since it was full. */
const RECOVERY = 3;
const TRAVEL_RECOVERY = 6;
const TRAVEL = 64;
/** Going down is slower than coming up. */
const DOWN_SHARE = f(0.8);
/** `crouched` clears at this amount. */
const UPRIGHT_ENOUGH = 0.75;

/** Charges for a press or release of the button, and decides whether it is heeded. */
export function readDuckButton(p: CsgoPlayer): void {
  const { hidden, cmd } = p;
  if (cmd.crouch !== hidden.lastCmd.crouch) hidden.duckSpeed = Math.max(0, f(hidden.duckSpeed - SPAM_COST));
  if (hidden.duckDelay > 0) hidden.duckDelay = Math.max(0, f(hidden.duckDelay - p.dt));
  p.wantsDuck = cmd.crouch && hidden.duckSpeed >= LEAST_DUCK_SPEED && (p.crouched || hidden.duckDelay === 0);
}

/** Whether the player is slowed as a ducking one. */
export function countsAsDucking(p: CsgoPlayer): boolean {
  return p.wantsDuck || p.hidden.ducking || p.crouched;
}

export function duck(p: CsgoPlayer): void {
  duckUnlessPinned(p, false);
}

/** A pinned player stays down as if there were no room to stand. */
export function duckUnlessPinned(p: CsgoPlayer, pinned: boolean): void {
  const { hidden } = p;
  recover(p);
  if (p.wantsDuck) {
    if (hidden.duckAmount < 1 || hidden.ducking) goDown(p);
  } else if (hidden.duckAmount > 0 || hidden.ducking) {
    if (!pinned && hasRoomToStand(p)) standUp(p);
    else holdStance(p, true);
  }
  if (!countsAsDucking(p)) return;
  const share = f(f(f(DUCKED_SPEED * hidden.duckAmount) + 1) - hidden.duckAmount);
  p.forwardMove = f(p.forwardMove * share);
  p.rightMove = f(p.rightMove * share);
  p.topSpeed = f(p.topSpeed * share);
}

function recover({ hidden, origin, dt }: CsgoPlayer): void {
  const { restedAt } = hidden;
  if (hidden.duckSpeed < RESTED_DUCK_SPEED) hidden.duckSpeed = f(hidden.duckSpeed + f(dt * RECOVERY));
  if (hidden.duckSpeed >= RESTED_DUCK_SPEED) {
    hidden.duckSpeed = RESTED_DUCK_SPEED;
    copy(restedAt, origin);
    return;
  }
  const x = origin[0] - restedAt[0];
  const y = origin[1] - restedAt[1];
  if ((hidden.duckAmount <= 0 || hidden.duckAmount >= 1) && x * x + y * y > TRAVEL * TRAVEL) {
    hidden.duckSpeed = Math.min(RESTED_DUCK_SPEED, f(hidden.duckSpeed + f(dt * TRAVEL_RECOVERY)));
  }
}

function goDown(p: CsgoPlayer): void {
  const { hidden } = p;
  hidden.duckAmount = f(hidden.duckAmount + f(p.dt * f(hidden.duckSpeed * DOWN_SHARE)));
  if (hidden.duckAmount < 1 && p.onGround) {
    stayBetween(p);
    return;
  }
  hidden.duckDelay = p.tuning.timeBetweenDucks;
  finishDuck(p, true);
}

function standUp(p: CsgoPlayer): void {
  const { hidden } = p;
  hidden.duckAmount = f(hidden.duckAmount - f(p.dt * Math.max(LEAST_DUCK_SPEED, hidden.duckSpeed)));
  if (hidden.duckAmount <= 0 || !p.onGround) {
    finishDuck(p, false);
    return;
  }
  hidden.duckHull = false;
  p.trace.hull = p.rules.standingHull;
  if (hidden.duckAmount <= UPRIGHT_ENOUGH) p.crouched = false;
  stayBetween(p);
}

function stayBetween(p: CsgoPlayer): void {
  p.hidden.ducking = true;
  p.factor.value = p.hidden.duckAmount;
  lowerEyes(p);
}
