import { clear, copy, dot, type Vec3, vec3 } from '../math/vec3.ts';
import { type Command, Input } from '../movement/command.ts';
import type { Game } from '../movement/game.ts';
import { copyPlayer, type Player, step } from '../movement/player.ts';
import { createPlayer } from '../movement/state.ts';
import type { Trace } from '../world/trace.ts';
import type { World } from '../world/world.ts';
import { Contacts } from './contacts.ts';
import type { Sample } from './sample.ts';

/** Where angles are plain floats, yaws are tried on a grid this fine: 0.00009°. */
const FINE_NOTCHES = 1 << 22;
/** A tick that ends this near to what it would give without new surfaces was not disturbed by one. */
const UNDISTURBED = 0.0005;

/** Tries the coming tick at one yaw after another, on a copy of the player. */
export class Probe {
  readonly game: Game;
  /** How many yaws there are to choose from, and the degrees between two of them. */
  readonly notches: number;
  readonly notchSize: number;
  /** The command to try. `measure` sets its yaw. */
  readonly command: Input;
  /** The copy, as the last tick left it. */
  readonly scratch: Player;
  player: Player;
  /** The player's horizontal speed before the tick. */
  speed: number = Number.NaN;
  /** Whether a surface that the player does not touch yet has been left out of a tick since `load`. */
  blocked = false;
  /** Whether a tick has slid along a wall or a surf ramp that the player touches, since `load`. */
  scraping = false;

  private world!: World;
  private touched: World | undefined;
  private readonly twin: Player;
  private readonly contacts: Contacts = new Contacts();
  private readonly trace: Trace;

  /** The velocity that the push met in the last `measure`. */
  readonly met: Vec3 = vec3();
  /** The largest change of velocity that the push has not explained so far: air control, a slope, a clamp. */
  unexplained: number = Number.NaN;

  constructor(game: Game) {
    this.game = game;
    this.notches = game.angleStep > 0 ? Math.round(360 / game.angleStep) : FINE_NOTCHES;
    this.notchSize = 360 / this.notches;
    this.command = new Input(game.tickMsec);
    this.scratch = createPlayer(game);
    this.twin = createPlayer(game);
    this.player = this.scratch;
    this.trace = game.newTrace();
  }

  load(player: Player, command: Command, world: World): void {
    const { velocity } = player;
    this.command.read(command);
    this.player = player;
    this.world = world;
    this.touched = undefined;
    this.blocked = false;
    this.scraping = false;
    this.speed = Math.sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1]);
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
    const after = this.run();
    const { velocity, push } = after;
    const { wishdir, met } = push;
    const raw = this.game.snap === 'none' ? velocity : after.unsnapped;
    const before = this.player.velocity;
    const x = velocity[0];
    const y = velocity[1];
    const speed = Math.sqrt(x * x + y * y);
    sample.x = x;
    sample.y = y;
    sample.speed = speed;
    sample.rawX = raw[0];
    sample.rawY = raw[1];
    // Twice the tangent of half the turn, times the speed: it ranks turns without an arctangent.
    const spread = this.speed * speed + before[0] * x + before[1] * y;
    sample.swing = spread > 0 ? (2 * this.speed * (before[0] * y - before[1] * x)) / spread : 0;
    sample.wishX = wishdir[0];
    sample.wishY = wishdir[1];
    sample.wishspeed = push.wishspeed;
    sample.step = push.step;
    sample.projection = dot(met, wishdir).value;

    const pushed = Math.max(0, Math.min(push.step, push.wishspeed - sample.projection));
    const rest = Math.abs(raw[0] - met[0] - pushed * wishdir[0]) + Math.abs(raw[1] - met[1] - pushed * wishdir[1]);
    if (rest > this.unexplained) this.unexplained = rest;
    copy(this.met, met);
  }

  /** The player after `command`. Surfaces that are touched already count; one that is about to be hit does not. */
  private run(): Player {
    const { scratch, twin, player } = this;
    this.tick(scratch, this.world);
    const { events, velocity } = scratch;
    const bumped = events.hitWall || events.hitCeiling || events.landed || events.stepped !== 0;
    // Water has no surface to carry over into a world of contacts.
    if (!bumped || player.waterLevel > 0) return scratch;
    this.touched ??= this.contacts.around(player, this.world, this.trace);
    this.tick(twin, this.touched);
    if (twin.events.hitWall) this.scraping = true;
    if (Math.abs(velocity[0] - twin.velocity[0]) + Math.abs(velocity[1] - twin.velocity[1]) < UNDISTURBED) {
      return scratch;
    }
    this.blocked = true;
    return twin;
  }

  private tick(target: Player, world: World): void {
    const { push } = target;
    copyPlayer(target, this.player);
    // A tick on a ladder or in a water jump has no push, and would leave an older one behind.
    clear(push.wishdir);
    copy(push.met, target.velocity);
    push.wishspeed = 0;
    push.step = 0;
    step(target, this.command, world);
  }
}
