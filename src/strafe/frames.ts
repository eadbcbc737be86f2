// Playing at another frame rate. Under `pmove_fixed`, Quake 3 cuts every frame into steps of one length, so that the
// frame rate hardly matters. Whoever names a frame length wants to see what it does, so that turns fixed steps off.

import { configure, type Game } from '../movement/game.ts';

/** The command lengths, in milliseconds, of the frame rates that players use: 333 down to 30 a second. */
export const sweepLengths: readonly number[] = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 20, 25, 33];

/** The settings under which a game takes each command whole. */
export function freeSteps({ variables }: Game): Record<string, number> {
  return 'pmove_fixed' in variables ? { pmove_fixed: 0 } : {};
}

/** The game to play when a frame length, or a list of them, may have been given. Apply the user's own settings after. */
export function forFrameLength(game: Game, msec: number | readonly number[] | undefined): Game {
  return msec === undefined ? game : configure(game, freeSteps(game));
}

/** The length of the steps into which `pmove_fixed` cuts a command, or null if the game has it off or lacks it. */
export function fixedStep({ settings }: Game): number | null {
  return settings.pmove_fixed ? settings.pmove_msec : null;
}

/** How these games take their frames, to show with a result. Empty if none of them has `pmove_fixed`. */
export function describeFrames(...games: Game[]): string {
  const steps = games.filter(({ variables }) => 'pmove_fixed' in variables).map(fixedStep);
  const describe = (step: number | null): string =>
    step === null ? 'pmove_fixed 0' : `pmove_fixed 1 (steps of at most ${step} ms)`;
  return [...new Set(steps.map(describe))].join(' or ');
}
