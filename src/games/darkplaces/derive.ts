import { deriveGame, type GameChanges } from '../../movement/derive.ts';
import type { Game } from '../../movement/game.ts';
import { darkPlacesMechanics } from './family.ts';
import type { DarkPlacesPlayer } from './player.ts';
import type { DarkPlacesRules } from './rules.ts';

/** A game of your own, from `xonotic`, `xonoticXdf` or another of this family. */
export function deriveDarkPlaces(parent: Game, changes: GameChanges<DarkPlacesRules>): Game {
  return deriveGame<DarkPlacesPlayer>(
    { name: 'darkplaces', mechanics: (rules, _, settings) => darkPlacesMechanics(rules, settings) },
    parent,
    changes,
  );
}
