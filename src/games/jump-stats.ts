// A game only names its jump statistics, so that a page which just plays it does not carry the tables.

import type { Game } from '../movement/game.ts';
import type { JumpStatsRules } from '../movement/jump-stats.ts';
import { gokzJumpStats } from './source/jump-stats.ts';

export function jumpStatsOf({ jumpStats }: Game): JumpStatsRules | undefined {
  return jumpStats === undefined ? undefined : gokzJumpStats[jumpStats];
}
