// Games and worlds as they travel to a worker thread.

import { openWorld, saveWorld } from '../collision/saved-world.ts';
import type { World } from '../collision/world.ts';
import { games } from '../games/index.ts';
import type { LevelData, Platform } from '../level/data.ts';
import { createLevel, isLevel } from '../level/index.ts';
import { changedSettings, configure } from '../movement/game.ts';
import type { SettingChanges } from '../movement/settings.ts';
import type { Setup } from '../solver/scheduler.ts';

type PackedPlatform = Omit<Platform, 'world'> & { readonly world?: ArrayBufferLike };

interface PackedWorld {
  readonly world: ArrayBufferLike;
  readonly level?: Omit<LevelData, 'platforms'> & { readonly platforms: readonly PackedPlatform[] };
}

export interface PackedSetup {
  readonly module: string;
  readonly games: readonly { readonly name: string; readonly settings: SettingChanges }[];
  readonly worlds: readonly PackedWorld[];
  readonly params: unknown;
}

const share = (world: World): ArrayBufferLike => saveWorld(world, { shared: true });

/** Gives nothing for a game with rules of its own, since functions cannot be sent. */
export function packSetup(module: string, setup: Setup): PackedSetup | undefined {
  if (setup.games.some((game) => games[game.name]?.mechanics !== game.mechanics)) return undefined;
  const named = setup.games.map((game) => ({ name: game.name, settings: changedSettings(game) }));
  return { module, games: named, worlds: setup.worlds.map(packWorld), params: setup.params };
}

export function openSetup(packed: PackedSetup): Setup {
  const tuned = packed.games.map(({ name, settings }) => configure(games[name], settings));
  return { games: tuned, worlds: packed.worlds.map(unpackWorld), params: packed.params };
}

function packWorld(world: World): PackedWorld {
  if (!isLevel(world)) return { world: share(world) };
  const platforms = world.data.platforms.map((platform) => ({
    ...platform,
    world: platform.world && share(platform.world),
  }));
  return { world: share(world.world), level: { ...world.data, platforms } };
}

function unpackWorld({ world, level }: PackedWorld): World {
  if (level === undefined) return openWorld(world);
  const platforms = level.platforms.map((one) => ({ ...one, world: one.world && openWorld(one.world) }));
  return createLevel(openWorld(world), { ...level, platforms });
}
