// Apart from level.ts, so that asking does not load any entity.

import type { World } from '../collision/world.ts';
import type { Level } from './level.ts';

export function isLevel(world: World): world is Level {
  return world.world !== undefined;
}
