import type { Game } from '../movement/game.ts';
import type { Limits } from '../movement/limits.ts';
import { darkPlacesLimits } from './darkplaces/limits.ts';
import { DarkPlacesPlayer } from './darkplaces/player.ts';
import { idTech3Limits } from './idtech3/limits.ts';
import { IdTech3Player } from './idtech3/player.ts';
import { sourceLimits } from './source/limits.ts';
import { SourcePlayer } from './source/player.ts';

/**
 * What a command of `msec` can do at most in a game, or nothing if the game has a stage that its family does
 * not know. The limits stand apart from `Mechanics` so that a page that only plays never loads them.
 */
export function limitsOf(game: Game, msec: number): Limits | undefined {
  const scratch = game.newPlayer(game);
  if (scratch instanceof IdTech3Player) return idTech3Limits(scratch, msec);
  if (scratch instanceof DarkPlacesPlayer) return darkPlacesLimits(scratch, msec);
  if (scratch instanceof SourcePlayer) return sourceLimits(scratch, msec);
  return undefined;
}
