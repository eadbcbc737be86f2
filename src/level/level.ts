import type { Trace } from '../collision/trace.ts';
import type { World } from '../collision/world.ts';
import { quote, WishdirError } from '../errors.ts';
import { Scalar } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import { MIN_COMMAND_MSEC } from '../movement/command.ts';
import type { Game } from '../movement/game.ts';
import type { Player } from '../movement/player.ts';
import { buildEach, checkKeys, checkNumber } from './check.ts';
import type { LevelData, Platform, Trigger } from './data.ts';
import type { LevelEvents } from './events.ts';
import { isLevel } from './is-level.ts';
import { Mover } from './mover.ts';
import { checkWorld, type Layer } from './step.ts';
import { Triggers } from './triggers.ts';
import { type Parts, Visit } from './visit.ts';

const MAX_PLATFORMS = 1024;

/** A world with triggers and platforms. Pass it wherever a world goes. Like one, it never changes. */
export interface Level extends Layer {
  /** Without the triggers and platforms. */
  readonly world: World;
  readonly triggers: readonly Trigger[];
  readonly platforms: readonly Platform[];
  readonly tickMsec: number | undefined;
  /** What the player's last step here did. The same object is filled anew by each. */
  eventsOf(player: Player): Readonly<LevelEvents>;
  /** Where a platform is at a tick, which may be a fraction for drawing. The array is good until the next step. */
  offsetOf(platform: number, game: Game, ticks: number): Readonly<Vec3>;
  /** For tools: a sweep that meets the platforms as the player's next tick will. It is good until that tick. */
  traceFor(player: Player): Trace;
  /** For queries. */
  readonly movers: readonly Mover[];
}

/** Lays triggers and platforms over a world. The data is checked, so it can come straight from `JSON.parse`. */
export function createLevel(world: World, data: LevelData): Level {
  if (isLevel(checkWorld(world, 'a level'))) {
    throw new WishdirError('bad-world', 'a level cannot lie over another: join their lists, over "level.world"');
  }
  checkKeys(data, 'a level', ['triggers', 'platforms', 'tickMsec']);
  const movers = buildEach(data.platforms ?? [], 'platform', MAX_PLATFORMS, (platform) => new Mover(platform));
  const triggers = new Triggers(data.triggers ?? []);
  const tickMsec = data.tickMsec === undefined ? undefined : checkNumber(data.tickMsec, 'tickMsec', MIN_COMMAND_MSEC);
  const parts: Parts = { world, triggers, movers, tickMsec };
  const time = new Scalar();
  const visits = new WeakMap<Player, Visit>();
  const visitOf = (player: Player): Visit => {
    let visit = visits.get(player);
    if (visit === undefined) {
      visit = new Visit(player, parts);
      visits.set(player, visit);
    }
    return visit;
  };
  return {
    ...world,
    world,
    triggers: triggers.sensors.map((sensor) => sensor.trigger),
    platforms: movers.map((mover) => mover.platform),
    tickMsec,
    movers,
    step: (player, command) => visitOf(player).step(command),
    eventsOf: (player) => visitOf(player).events,
    traceFor: (player) => visitOf(player).ride.sceneNow(),
    offsetOf(platform, game, ticks) {
      if (movers[platform] === undefined || !Number.isFinite(ticks)) {
        throw new WishdirError('bad-usage', `there is no platform ${quote(platform)} at tick ${quote(ticks)}`);
      }
      time.value = ticks * (tickMsec ?? game.tickMsec);
      return movers[platform].at(time);
    },
  };
}
