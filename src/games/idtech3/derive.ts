import { deriveGame, type GameChanges } from '../../movement/derive.ts';
import type { Game } from '../../movement/game.ts';
import { idTech3Mechanics } from './family.ts';
import type { IdTech3Player } from './player.ts';
import type { IdTech3Rules } from './rules.ts';

/** A game of your own, from `vq3`, `cpm`, `eliteForce` or another of this family. */
export function deriveIdTech3(parent: Game, changes: GameChanges<IdTech3Rules>): Game {
  return deriveGame<IdTech3Player>(
    { name: 'idtech3', mechanics: (rules, { tuning }) => idTech3Mechanics(rules, tuning) },
    parent,
    changes,
  );
}
