import { locate } from '../errors.ts';
import { findGame } from '../games/index.ts';
import { configure, type Game } from '../movement/game.ts';
import type { GameOptions } from './options.ts';
import { warn } from './terminal.ts';

/** The game that `--game` names, with `--cfg` and `--set` applied. */
export function chooseGame(options: GameOptions & { readonly game: string }, inputs?: string[]): Promise<Game> {
  return tuneGame(findGame(options.game), options, inputs);
}

/** Applies each `--cfg`, then each `--set`. The files that were read are added to `inputs`, for `writeWhole`. */
export async function tuneGame(game: Game, { cfg = [], set = [] }: GameOptions, inputs: string[] = []): Promise<Game> {
  let tuned = game;
  for (const path of cfg) {
    const loaded = await (await import('../node/cfg.ts')).loadCfg(tuned, path);
    for (const name of loaded.missing) warn(`${path}: exec ${name}: no such file, so it was skipped`);
    const isSame = Object.entries(tuned.settings).every(([name, value]) =>
      Object.is(value, loaded.game.settings[name]),
    );
    if (isSame && loaded.ignored.length > 0) warn(`${path} changes none of the settings of ${game.name}`);
    inputs.push(...loaded.files);
    tuned = loaded.game;
  }
  try {
    for (const [name, value] of set) tuned = configure(tuned, { [name]: value });
  } catch (error) {
    throw locate(error, `--set for ${game.name}`);
  }
  return tuned;
}
