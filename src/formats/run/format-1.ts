// What format 1 meant that today's rules do not. Each difference becomes data, so that it survives being saved again.

import type { Fields } from '../../check.ts';
import type { LevelData } from '../../level/data.ts';
import type { Game } from '../../movement/game.ts';

/** The `oracle`s of the runs that 0.1.0 simulated, solved or played. */
const OWN_ORACLES: readonly unknown[] = ['simulated by wishdir', 'wishdir lab'];

/** Format 1 had room for one resting pad. That shows only where there are two pads, and one of them rests. */
export function levelOfFormat1(data: LevelData): LevelData {
  const pads = Array.isArray(data.triggers) ? data.triggers.flatMap((trigger) => trigger?.launch ?? []) : [];
  return pads.length > 1 && pads.some((pad) => pad.waitMs > 0) ? { ...data, onlyLastPadWaits: true } : data;
}

/** Whether, in format 1, this header's states were made with 0.1.0's Xonotic brushes. Both ways agree on `flat`. */
export function hasLegacyBrushes({ oracle, world = 'flat', level }: Fields, game: Game): boolean {
  const isPlain = (world === 'flat' || world === 'empty') && level === undefined;
  return 'legacy_brushes' in game.variables && OWN_ORACLES.includes(oracle) && !isPlain;
}
