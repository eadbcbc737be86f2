import { touches } from '../collision/box-index.ts';
import type { Trace } from '../collision/trace.ts';
import type { World } from '../collision/world.ts';
import { Scalar } from '../math/scalar.ts';
import { add, addScaled, copy, dot, equal, subtract, type Vec3, vec3 } from '../math/vec3.ts';
import type { Command } from '../movement/command.ts';
import type { Player } from '../movement/player.ts';
import type { LevelEvents } from './events.ts';
import { moveToFreeSpot } from './free-spot.ts';
import type { Mover } from './mover.ts';
import type { Scene } from './scene.ts';
import { step } from './step.ts';

/** Beyond the hull and a stair, a tick feels no further than this: for a bank, or for room to stand up. */
const FEEL = 48;
/** No jump or push of ours adds more within a tick, in units/s, but for gravity and the run itself. */
const SURGE = 1000;
const MAX_SLIDES = 3;
const OVERCLIP = 1.001;

/** One player's dealings with platforms. The player moves first, among platforms at rest, and then they move. */
export class Ride {
  private readonly player: Player;
  private readonly scene: Scene;
  private readonly tickMsec: number = 0;
  /** Takes the place of the player's trace near a platform. The scene answers for it, so it learns no shortcuts. */
  private readonly standIn: Trace;
  /** What a game remembers of a place holds for one world, so each tick among platforms is given the other alias. */
  private readonly aliases: readonly World[];
  private turn = 0;
  /** All that the player could meet in the coming tick. */
  private readonly reach: Float32Array = new Float32Array(6);
  private readonly later: Scalar = new Scalar();
  private readonly start: Vec3 = vec3();
  private readonly shift: Vec3 = vec3();
  private readonly factor: Scalar = new Scalar();

  constructor(player: Player, scene: Scene, tickMsec: number) {
    this.player = player;
    this.scene = scene;
    this.tickMsec = tickMsec;
    this.aliases = [{ ...scene.world }, { ...scene.world }];
    const standIn = player.game.newTrace();
    standIn.sweep = () => scene.answer(standIn);
    standIn.standsIn = true;
    this.standIn = standIn;
  }

  /** With the platforms where they are at the player's tick. */
  sceneNow(): Scene {
    this.scene.time.value = this.player.ticks * this.tickMsec;
    return this.scene;
  }

  /** Runs the game's own tick. It changes nothing if it throws. */
  step(command: Command): void {
    const { player, scene, standIn } = this;
    this.sceneNow();
    if (!this.isNearPlatform(command)) {
      step(player, command, scene.fixed.world);
      return;
    }
    const own = player.trace;
    const holder: { trace: Trace } = player;
    standIn.hull = own.hull;
    holder.trace = standIn;
    try {
      step(player, command, this.aliases[this.turn]);
      this.turn ^= 1;
    } finally {
      own.hull = standIn.hull;
      holder.trace = own;
    }
  }

  private isNearPlatform(command: Command): boolean {
    const { player, scene, reach } = this;
    const { movers } = scene;
    if (movers.length === 0) return false;
    const { origin, velocity, game, input } = player;
    const { mins, maxs } = game.standingHull;
    input.read(command);
    const seconds = input.msec / 1000;
    const speed = Math.abs(velocity[0]) + Math.abs(velocity[1]) + Math.abs(velocity[2]);
    const margin = FEEL + game.stepHeight + (speed + SURGE + game.runSpeed + game.gravity * seconds) * seconds;
    for (let axis = 0; axis < 3; axis++) {
      reach[axis] = origin[axis] + mins[axis] - margin;
      reach[3 + axis] = origin[axis] + maxs[axis] + margin;
    }
    for (let at = 0; at < movers.length; at++) if (scene.isWithin(reach, movers[at])) return true;
    return false;
  }

  /** Brings the platforms to the player's new tick, carrying and pushing. Returns false if that leaves no room. */
  movePlatforms(events: LevelEvents): boolean {
    const { player, scene, later, shift, reach } = this;
    const { movers } = scene;
    const { origin } = player;
    later.value = player.ticks * this.tickMsec;
    scene.hull = player.hull;
    copy(this.start, origin);
    let met = false;
    for (let at = 0; at < movers.length && !met; at++) met = touches(reach, movers[at].range, 0);

    const carrier = met && player.onGround ? this.findCarrier() : null;
    if (carrier !== null) {
      events.platform = carrier.platform;
      copy(shift, carrier.at(scene.time));
      subtract(shift, carrier.at(later), shift);
      this.shove();
    }
    for (let at = 0; met && at < movers.length; at++) if (touches(reach, movers[at].range, 0)) this.push(movers[at]);
    scene.time.value = later.value;
    if (!met || !this.isInPlatform()) return true;
    events.crushed = true;
    return moveToFreeSpot(scene, origin);
  }

  private findCarrier(): Mover | null {
    const { scene } = this;
    const { origin, game } = this.player;
    copy(scene.from, origin);
    copy(scene.to, origin);
    scene.to[2] -= game.hover + game.gap;
    scene.sweep();
    return scene.struck;
  }

  /** As the platform sees it, the player comes at it. Whatever it stops of that move, it pushes them by. */
  private push(mover: Mover): void {
    const { scene } = this;
    const { moving } = scene;
    subtract(moving.from, this.start, mover.at(scene.time));
    subtract(moving.to, this.player.origin, mover.at(this.later));
    if (equal(moving.from, moving.to)) return;
    moving.world = mover.shape;
    moving.hull = scene.hull;
    moving.sweep();
    if (moving.fraction === 1 || moving.startSolid) return;
    subtract(this.shift, moving.position, moving.to);
    this.shove();
  }

  /** Moves the player by `shift`, sliding along the fixed world. */
  private shove(): void {
    const { shift, factor } = this;
    const { origin } = this.player;
    const { fixed, hull } = this.scene;
    fixed.hull = hull;
    for (let slide = 0; slide < MAX_SLIDES; slide++) {
      copy(fixed.from, origin);
      add(fixed.to, origin, shift);
      fixed.sweep();
      if (fixed.startSolid) return;
      copy(origin, fixed.position);
      if (fixed.fraction === 1) return;
      subtract(shift, fixed.to, origin);
      factor.value = -OVERCLIP * dot(shift, fixed.normal).value;
      addScaled(shift, shift, fixed.normal, factor);
    }
  }

  /** A player who is stuck in the world itself is no platform's doing. */
  private isInPlatform(): boolean {
    const { scene } = this;
    return !scene.fitsAt(this.player.origin) && !scene.fixed.startSolid;
  }
}
