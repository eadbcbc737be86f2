import { deriveGame, type GameChanges } from '../../movement/derive.ts';
import type { Game } from '../../movement/game.ts';
import { sourceMechanics } from './family.ts';
import type { SourcePlayer } from './player.ts';
import type { SourceRules } from './rules.ts';

/** A game of your own, from `source`, `csgo`, `simplekz`, `kztimer` or another of this family. */
export function deriveSource(parent: Game, changes: GameChanges<SourceRules>): Game {
  return deriveGame<SourcePlayer>(
    { name: 'source', mechanics: (rules, { tuning }) => sourceMechanics(rules, tuning) },
    parent,
    changes,
  );
}
