import { NOWHERE } from '../collision/nearby.ts';
import type { Trace } from '../collision/trace.ts';
import type { World } from '../collision/world.ts';
import { isLevel } from '../level/is-level.ts';
import { copyPlayer, createPlayer } from '../level/state.ts';
import { step } from '../level/step.ts';
import { clear, copy, dot, type Vec3, vec3 } from '../math/vec3.ts';
import { type Command, Input } from '../movement/command.ts';
import type { TickEvents } from '../movement/events.ts';
import type { Game, Snap } from '../movement/game.ts';
import type { Player } from '../movement/player.ts';
import type { Push } from '../movement/push.ts';
import { Contacts } from './contacts.ts';
import type { Sample } from './sample.ts';

/** Where angles are plain floats, yaws are tried on a grid this fine: 0.00009°. */
const FINE_NOTCHES = 1 << 22;
/** A tick that ends this near to what it would give without new surfaces was not disturbed by one. */
const UNDISTURBED = 0.0005;
/** After this many ticks along a surface, as many yaws all round show whether any new one is within reach. */
const LOOKS_AROUND = 16;

/**
 * A copy of the player, with the parts that a probe reads held apart. Each family has its own class of player,
 * and code that has seen one is thrown away by the compiler when it meets another.
 */
class Double {
  readonly player: Player;
  readonly origin: Vec3;
  readonly velocity: Vec3;
  /** The velocity before any rounding. */
  readonly raw: Vec3;
  readonly push: Push;
  readonly events: TickEvents;

  constructor(game: Game) {
    const player = createPlayer(game);
    this.player = player;
    this.origin = player.origin;
    this.velocity = player.velocity;
    this.raw = game.snap === 'none' ? player.velocity : player.unsnapped;
    this.push = player.push;
    this.events = player.events;
  }
}

/** Tries the coming tick at one yaw after another, on a copy of the player. */
export class Probe {
  readonly game: Game;
  readonly snap: Snap;
  /** The most speed that rounding can add. */
  readonly rounding: number = Number.NaN;
  /** How many yaws there are to choose from, and the degrees between two of them. */
  readonly notches: number;
  readonly notchSize: number;
  /** The command to try. `measure` sets its yaw. */
  readonly command: Input;
  /** The player's velocity before the tick, and its horizontal length. */
  readonly before: Vec3 = vec3();
  speed: number = Number.NaN;
  /** Whether a surface that the player does not touch yet has been left out of a tick since `load`. */
  blocked = false;
  /** Whether a tick has been clipped by a wall or a slope that the player touches, since `load`. */
  scraping = false;
  /** Whether a wish has pointed up or down, along a slope or in water, since `load`. */
  tilted = false;
  /** Whether two yaws have ended at different heights since `load`, as on any slope. */
  uneven = false;
  onGround = false;

  private player: Player;
  /** Ticks that have met a surface since `restart`, and whether the keys can take the player to no new one. */
  private bumps = 0;
  private clear = false;
  private height: number = Number.NaN;
  private world: World = NOWHERE;
  private touched: World = NOWHERE;
  private readonly scratch: Double;
  private readonly twin: Double;
  private readonly contacts: Contacts = new Contacts();
  private readonly trace: Trace;

  /** The velocity that the push met in the last `measure`. */
  readonly met: Vec3 = vec3();
  /** The largest change of velocity that the push has not explained so far: air control, a slope, a clamp. */
  unexplained: number = Number.NaN;

  constructor(game: Game) {
    this.game = game;
    this.snap = game.snap;
    this.rounding = game.snap === 'nearest' ? Math.SQRT1_2 : 0;
    this.notches = game.angleStep > 0 ? Math.round(360 / game.angleStep) : FINE_NOTCHES;
    this.notchSize = 360 / this.notches;
    this.command = new Input(game.tickMsec);
    this.scratch = new Double(game);
    this.twin = new Double(game);
    this.player = this.scratch.player;
    this.trace = game.newTrace();
  }

  load(player: Player, command: Command, world: World): void {
    const { velocity } = player;
    this.command.read(command);
    this.player = player;
    this.world = world;
    copy(this.before, velocity);
    this.onGround = player.onGround;
    this.touched = NOWHERE;
    this.blocked = false;
    this.scraping = false;
    this.tilted = false;
    this.uneven = false;
    this.height = Number.NaN;
    this.speed = Math.sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1]);
    this.restart();
  }

  /** Forgets what was learnt about the keys of `command`. */
  restart(): void {
    this.unexplained = 0;
    this.bumps = 0;
    this.clear = false;
  }

  /** From -180 up to 180. It is a short binary fraction, so JSON and the game both take it exactly. */
  yawOf(notch: number): number {
    return this.wrap(notch) * this.notchSize;
  }

  /** The same direction, within half a turn of 0. */
  wrap(notch: number): number {
    const { notches } = this;
    const half = notches >> 1;
    return ((((notch + half) % notches) + notches) % notches) - half;
  }

  /** Runs a tick at `sample.notch`, and fills in the rest. */
  measure(sample: Sample): void {
    this.command.yaw = this.yawOf(sample.notch);
    sample.edge = sample.notch;
    this.record(sample);
  }

  /** Runs the command as it stands. */
  record(sample: Sample): void {
    const { origin, velocity, raw, push, events } = this.run();
    const { wishdir, met } = push;
    sample.x = velocity[0];
    sample.y = velocity[1];
    sample.rawX = raw[0];
    sample.rawY = raw[1];
    this.rate(sample);
    sample.wishX = wishdir[0];
    sample.wishY = wishdir[1];
    sample.wishspeed = push.wishspeed;
    sample.step = push.step;
    sample.projection = dot(met, wishdir).value;

    const pushed = Math.max(0, Math.min(push.step, push.wishspeed - sample.projection));
    const rest = Math.abs(raw[0] - met[0] - pushed * wishdir[0]) + Math.abs(raw[1] - met[1] - pushed * wishdir[1]);
    if (rest > this.unexplained) this.unexplained = rest;
    if (wishdir[2] !== 0) this.tilted = true;
    else if (this.onGround && velocity[2] !== 0 && !events.jumped) this.scraping = true;
    if (Math.abs(origin[2] - this.height) > 0) this.uneven = true;
    this.height = origin[2];
    copy(this.met, met);
  }

  /** Works out a sample's speed and swing from its velocity. */
  rate(sample: Sample): void {
    const { before } = this;
    const { x, y } = sample;
    const speed = Math.sqrt(x * x + y * y);
    sample.speed = speed;
    // Twice the tangent of half the turn, times the speed: it ranks turns without an arctangent.
    const spread = this.speed * speed + before[0] * x + before[1] * y;
    sample.swing = spread > 0 ? (2 * this.speed * (before[0] * y - before[1] * x)) / spread : 0;
  }

  /** The player after `command`. Surfaces that are touched already count; one that is about to be hit does not. */
  private run(): Double {
    const { scratch } = this;
    this.tick(scratch, this.world);
    const { events } = scratch;
    const bumped = events.hitWall || events.hitCeiling || events.landed || events.stepped !== 0;
    if (!bumped || this.clear) return scratch;
    return ++this.bumps === LOOKS_AROUND && !this.blocked ? this.lookAround() : this.runAmongContacts();
  }

  /** Playing each tick twice is most of the cost of surfing, and is needless if no yaw meets anything new. */
  private lookAround(): Double {
    const { command } = this;
    const { yaw } = command;
    for (let look = 0; look < LOOKS_AROUND; look++) {
      command.yaw = (360 * look) / LOOKS_AROUND;
      this.run();
    }
    this.clear = !this.blocked;
    command.yaw = yaw;
    return this.run();
  }

  private runAmongContacts(): Double {
    const { scratch, twin, player } = this;
    const { velocity } = scratch;
    // Water has no surface to carry over into a world of contacts.
    if (player.waterLevel > 0) return scratch;
    if (this.touched === NOWHERE) this.touched = this.contacts.around(player, this.sweeper());
    this.tick(twin, this.touched);
    if (twin.events.hitWall || twin.events.landed) this.scraping = true;
    if (Math.abs(velocity[0] - twin.velocity[0]) + Math.abs(velocity[1] - twin.velocity[1]) < UNDISTURBED) {
      return scratch;
    }
    this.blocked = true;
    return twin;
  }

  /** On a level, the platforms count among the surfaces. */
  private sweeper(): Trace {
    const { world, trace } = this;
    if (isLevel(world)) return world.traceFor(this.player);
    trace.world = world;
    return trace;
  }

  private tick({ player, push, velocity }: Double, world: World): void {
    copyPlayer(player, this.player);
    // A tick on a ladder or in a water jump has no push, and would leave an older one behind.
    clear(push.wishdir);
    copy(push.met, velocity);
    push.wishspeed = 0;
    push.step = 0;
    step(player, this.command, world);
  }
}
