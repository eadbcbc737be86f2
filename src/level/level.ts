import { worldCheck as check, checkLimit, usageCheck } from '../check.ts';
import { compoundCollider } from '../collision/compound/collider.ts';
import { checkWorld, type World } from '../collision/world.ts';
import { quote } from '../errors.ts';
import { Scalar } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import { MIN_COMMAND_MSEC } from '../movement/command.ts';
import { EntityLayout } from '../movement/entity-state.ts';
import type { Game } from '../movement/game.ts';
import type { Player } from '../movement/player.ts';
import { checkNumber, type LevelData, type Platform, type Trigger } from './data.ts';
import { PlatformEntity } from './entities/platform.ts';
import { Respawn } from './entities/respawn.ts';
import { type LevelBuilder, TriggerEntity } from './entities/trigger.ts';
import type { Entities } from './entity.ts';
import type { LevelEvents } from './events.ts';
import { isLevel } from './is-level.ts';
import { LevelSim } from './sim.ts';
import { TriggerIndex } from './trigger-index.ts';

const MAX_PLATFORMS = 1024;
const MAX_TRIGGERS = 16384;

/** A world with triggers and platforms. Pass it wherever a world goes. Like one, it never changes. */
export interface Level extends World {
  /** Without the triggers and platforms. */
  readonly world: World;
  /** A copy of what it was made from, which later changes to the original do not reach. */
  readonly data: LevelData & Required<Pick<LevelData, 'triggers' | 'platforms'>>;
  /** The very objects that it was given, which is what events name. */
  readonly triggers: readonly Trigger[];
  readonly platforms: readonly Platform[];
  /** What the player's last step here did. The same object is filled anew by each. */
  eventsOf(player: Player): Readonly<LevelEvents>;
  /** Where a platform is at a tick, which may be a fraction for drawing. The array is good until the next step. */
  offsetOf(platform: number, game: Game, ticks: number): Readonly<Vec3>;
  /** A platform as a world of its own, for `worldFaces`. */
  shapeOf(platform: number): World;

  // The rest is for `step` and `Query`.
  readonly entities: Entities;
  simFor(player: Player): LevelSim;
}

/** Lays triggers and platforms over a world. The data is checked and copied, so it can come straight from `JSON.parse`. */
export function createLevel(world: World, data: LevelData): Level {
  if (isLevel(checkWorld(world, 'a level')))
    check.refuse('a level cannot lie over another: join their lists, over "level.world"');
  check.object('a level', data, ['triggers', 'platforms', 'tickMsec', 'onlyLastPadWaits']);
  const { onlyLastPadWaits } = data;
  const triggers = data.triggers ?? [];
  const platforms = data.platforms ?? [];
  checkLimit(triggers.length, 'triggers', MAX_TRIGGERS);
  checkLimit(platforms.length, 'platforms', MAX_PLATFORMS);
  const tickMsec = data.tickMsec === undefined ? undefined : checkNumber('tickMsec', data.tickMsec, MIN_COMMAND_MSEC);
  const builder: LevelBuilder = {
    layout: new EntityLayout(),
    thinkers: [],
    pads: { list: [], onlyLastWaits: check.flag('onlyLastPadWaits', onlyLastPadWaits) },
    checkpoints: new Map(),
    respawn: new Respawn(world),
  };
  const movers = check.each('platform', platforms, (platform) => new PlatformEntity(platform, tickMsec));
  const volumes = check.each('trigger', triggers, (trigger, number) => new TriggerEntity(trigger, number, builder));
  const parts = movers.map((mover) => mover.part);
  const sims = new WeakMap<Player, LevelSim>();
  const time = new Scalar();
  const level: Level = {
    collider: parts.length > 0 ? compoundCollider(world.collider, parts) : world.collider,
    spawns: world.spawns,
    world,
    data: {
      triggers: copyData(triggers),
      platforms: platforms.map(({ world, ...rest }) => ({ ...copyData(rest), ...(world && { world }) })),
      tickMsec,
      onlyLastPadWaits,
    },
    triggers: [...triggers],
    platforms: [...platforms],
    entities: { ...builder, triggers: new TriggerIndex(volumes), movers },
    simFor(player) {
      let sim = sims.get(player);
      if (sim === undefined) {
        sim = new LevelSim(player, level);
        sims.set(player, sim);
      }
      return sim;
    },
    eventsOf: (player) => level.simFor(player).events,
    shapeOf: (platform) => ({
      collider: parts[usageCheck.whole('platform', platform, 0, parts.length - 1)].collider,
      spawns: [],
    }),
    offsetOf(platform, game, ticks) {
      if (movers[platform] === undefined || !Number.isFinite(ticks)) {
        usageCheck.refuse(`there is no platform ${quote(platform)} at tick ${quote(ticks)}`);
      }
      time.value = ticks;
      return movers[platform].poseAt(game, time).origin;
    },
  };
  return level;
}

/** A deep copy, in which typed arrays become plain lists. */
function copyData<Data>(data: Data): Data {
  const listing = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  return JSON.parse(JSON.stringify(data, listing));
}
