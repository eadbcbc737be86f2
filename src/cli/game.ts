import { locate } from '../errors.ts';
import { findGame } from '../games/index.ts';
import { configure, type Game } from '../movement/game.ts';
import type { GameOptions } from './options.ts';

/** The game that `--game` names, with `--cfg` and `--set` applied. */
export function chooseGame(options: GameOptions & { readonly game: string }): Promise<Game> {
  return tuneGame(findGame(options.game), options);
}

/** Applies each `--cfg`, then each `--set`. */
export async function tuneGame(game: Game, { set = [] }: GameOptions): Promise<Game> {
  let tuned = game;
  try {
    for (const [name, value] of set) tuned = configure(tuned, { [name]: value });
  } catch (error) {
    throw locate(error, `--set for ${game.name}`);
  }
  return tuned;
}
