// A game and a world as they travel to a worker thread.

import { games } from '../games/index.ts';
import { changedSettings, configure } from '../movement/game.ts';
import type { LevelData, Platform } from '../movement/level/data.ts';
import { createLevel, isLevel } from '../movement/level/index.ts';
import type { SettingChanges } from '../movement/settings.ts';
import type { Brief } from '../solver/crew.ts';
import { openWorld, saveWorld } from '../world/saved-world.ts';
import type { World } from '../world/world.ts';

type PackedPlatform = Omit<Platform, 'world'> & { readonly world?: ArrayBufferLike };

export interface PackedBrief {
  readonly module: string;
  readonly game: string;
  readonly settings: SettingChanges;
  readonly world: ArrayBufferLike;
  readonly level?: Omit<LevelData, 'platforms'> & { readonly platforms: readonly PackedPlatform[] };
  readonly terms: unknown;
}

const share = (world: World): ArrayBufferLike => saveWorld(world, { shared: true });

/** Gives nothing for a game with rules of its own, since functions cannot be sent. */
export function packBrief(module: string, { game, world, terms }: Brief): PackedBrief | undefined {
  if (games[game.name]?.mechanics !== game.mechanics) return undefined;
  const packed = { module, game: game.name, settings: changedSettings(game), terms };
  if (!isLevel(world)) return { ...packed, world: share(world) };
  const platforms = world.platforms.map((platform) => ({
    ...platform,
    world: platform.world && share(platform.world),
  }));
  const { triggers, tickMsec } = world;
  return { ...packed, world: share(world.world), level: { triggers, platforms, tickMsec } };
}

export function openBrief({ game, settings, world, level, terms }: PackedBrief): Brief {
  const brief = { game: configure(games[game], settings), world: openWorld(world), terms };
  if (level === undefined) return brief;
  const platforms = level.platforms.map((one) => ({ ...one, world: one.world && openWorld(one.world) }));
  return { ...brief, world: createLevel(brief.world, { ...level, platforms }) };
}
