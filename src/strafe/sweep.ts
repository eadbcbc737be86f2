import type { Game } from '../movement/game.ts';

/** The command lengths, in milliseconds, of the frame rates that players use: 333 down to 30 a second. */
export const sweepLengths: readonly number[] = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 20, 25, 33];

/** The settings under which a game takes each command whole. Fixed steps would cut every length down to the same. */
export function freeSteps({ variables }: Game): Record<string, number> {
  return 'pmove_fixed' in variables ? { pmove_fixed: 0 } : {};
}
