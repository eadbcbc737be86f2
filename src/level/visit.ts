import { SPAWN_HEIGHT, type World } from '../collision/world.ts';
import { copy, type Vec3, vec3 } from '../math/vec3.ts';
import type { Command } from '../movement/command.ts';
import type { Player } from '../movement/player.ts';
import { Exit, type Pad } from './effect.ts';
import { LevelEvents } from './events.ts';
import { moveToFreeSpot } from './free-spot.ts';
import type { Mover } from './mover.ts';
import { Ride } from './ride.ts';
import { Scene } from './scene.ts';
import { clearTimer, passTimer } from './timer.ts';
import { Touched, type Triggers } from './triggers.ts';

const f = Math.fround;

/** How long Quake 3 takes away the ground's grip after a teleport. */
const EXIT_MSEC = 160;
/** Bounds the work of a tick. It is enough for 200,000 units/s at 125 Hz. */
const MAX_SAMPLES = 64;

/** The checked parts of a level. */
export interface Parts {
  readonly world: World;
  readonly triggers: Triggers;
  readonly movers: readonly Mover[];
  readonly tickMsec: number | undefined;
}

/** One player's ticks on one level. It holds only scratch space and caches: all state is the player's. */
export class Visit {
  readonly events: LevelEvents = new LevelEvents();
  readonly ride: Ride;
  private readonly player: Player;
  private readonly triggers: Triggers;
  private readonly scene: Scene;
  private readonly home: Exit;
  private before: Touched;
  private now: Touched;
  private readonly start: Vec3 = vec3();
  private readonly end: Vec3 = vec3();

  constructor(player: Player, { world, triggers, movers, tickMsec }: Parts) {
    const { game } = player;
    const { origin, yaw } = world.spawns[0] ?? { origin: [0, 0, SPAWN_HEIGHT], yaw: 0 };
    this.player = player;
    this.triggers = triggers;
    this.scene = new Scene(world, movers, game.newTrace);
    this.ride = new Ride(player, this.scene, tickMsec ?? game.tickMsec);
    this.home = new Exit({ origin, yaw, speed: 0 });
    this.before = new Touched(triggers);
    this.now = new Touched(triggers);
  }

  step(command: Command): void {
    const { player, events, ride } = this;
    const { progress, input } = player;
    copy(this.start, player.origin);
    ride.step(command);
    events.reset();
    if (progress.running) progress.timeMs += input.msec;
    if (progress.padWait > 0) progress.padWait = f(Math.max(0, progress.padWait - input.msec));
    if (ride.movePlatforms(events)) this.touchAlongMove();
    else this.respawn();
  }

  /** Quake 3 tests only where a move ends. So do we, unless the move is long enough to step over a thin trigger. */
  private touchAlongMove(): void {
    const { player, start, end, events } = this;
    const { progress, game, hull } = player;
    if (progress.begun) {
      this.triggers.find(this.before, progress.low ? game.crouchedHull : game.standingHull, progress.origin);
    } else {
      this.before.forget();
    }
    progress.begun = true;
    progress.low = hull !== game.standingHull;
    copy(end, player.origin);
    let samples = 1;
    for (let axis = 0; axis < 3; axis++) {
      const lengths = Math.abs(end[axis] - start[axis]) / (2 * hull.half[axis]);
      if (lengths > samples) samples = Math.ceil(Math.min(lengths, MAX_SAMPLES)) | 0;
    }
    for (let left = samples - 1; left >= 0 && !events.teleported; left--) {
      for (let axis = 0; axis < 3; axis++) {
        progress.origin[axis] = end[axis] + ((start[axis] - end[axis]) * left) / samples;
      }
      this.touch();
    }
  }

  /** Acts on the triggers at `progress.origin`. All of them do, even after one has moved the player. */
  private touch(): void {
    const { player, before, now, events } = this;
    const { progress } = player;
    const { sensors } = this.triggers;
    this.triggers.find(now, player.hull, progress.origin);
    for (let at = 0; at < before.count; at++) {
      if (!now.has(before.ids[at])) events.left.push(sensors[before.ids[at]].trigger);
    }
    for (let at = 0; at < now.count; at++) {
      const id = now.ids[at];
      const sensor = sensors[id];
      if (!before.has(id)) {
        events.entered.push(sensor.trigger);
        passTimer(progress, sensor, events);
      }
      if (sensor.exit !== null) this.teleport(sensor.exit);
      if (sensor.pad !== null) this.launch(sensor.pad, id);
      if (sensor.respawns) {
        this.respawn();
        break;
      }
    }
    this.before = now;
    this.now = before;
  }

  private launch(pad: Pad, id: number): void {
    const { player } = this;
    const { progress } = player;
    if ((progress.pad === id && progress.padWait > 0) || !pad.launch(player)) return;
    progress.pad = id;
    progress.padWait = pad.waitMs;
    if (player.velocity[2] > 0) player.onGround = false;
    this.events.launched = true;
  }

  private teleport(exit: Exit): void {
    const { player, scene, events } = this;
    copy(player.origin, exit.origin);
    player.origin[2] -= SPAWN_HEIGHT + player.hull.mins[2];
    // The map was made for one game's hull, and this may be another's.
    scene.hull = player.hull;
    moveToFreeSpot(scene, player.origin);
    player.onGround = false;
    events.teleported = true;
    if (!exit.turns) return;
    copy(player.velocity, exit.velocity);
    if (exit !== this.home) player.stagger(EXIT_MSEC, true);
    events.turned = true;
    events.yaw = exit.yaw;
    events.pitch = exit.pitch;
  }

  private respawn(): void {
    this.teleport(this.home);
    clearTimer(this.player.progress);
    this.events.respawned = true;
  }
}
