// Experiments on prestrafe and perfect hops.

import { type Game, simplekz } from 'wishdir';
import type { Point } from '../../ui/figure.tsx';
import { flat, KEYS, testPlayer } from './measure.ts';
import { range } from './vectors.ts';

export const KZ_TICKS_A_SECOND = 1000 / simplekz.tickMsec;
export const FASTEST_TURN = 110;

/** After a second of turning: the turn that follows, as a multiple of that one. */
export const ENDINGS = { 'keep turning': 1, 'stop turning': 0, 'turn back': -1, jump: 1 };
export type Ending = keyof typeof ENDINGS;

/** Runs for a second while turning right at so many degrees a second, and then for another. */
export function prestrafeRun(rate: number, ending: Ending): { path: Point[]; bonus: number[] } {
  const { player, run } = testPlayer(simplekz, [simplekz.runSpeed, 0], 'ground');
  const path = [flat(player.origin)];
  const bonus = [0];
  let yaw = 0;
  for (const tick of range(1, 2 * KZ_TICKS_A_SECOND)) {
    yaw -= ((tick > KZ_TICKS_A_SECOND ? ENDINGS[ending] : 1) * rate) / KZ_TICKS_A_SECOND;
    run({ ...KEYS.W, yaw, jump: ending === 'jump' && tick === KZ_TICKS_A_SECOND + 1 });
    path.push(flat(player.origin));
    bonus.push(player.events.bonusSpeed);
  }
  return { path, bonus };
}

/** The bonus after a second of turning. */
export const bonusAt = (rate: number): number => prestrafeRun(rate, 'keep turning').bonus[KZ_TICKS_A_SECOND];

/** The speed with which a perfect hop leaves, for a player who lands with no prestrafe. */
export function hopSpeed(game: Game, landing: number): number {
  const { player, run } = testPlayer(game, [landing, 0], 'ground');
  player.onGround = false;
  player.origin[2] += game.stepHeight;
  while (!player.onGround) run({});
  run({ jump: true });
  return player.events.takeoffSpeed;
}
