import type { World } from '../../collision/world.ts';
import { isLevel, type LevelEvents } from '../../level/index.ts';
import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import { copy, flatLength, type Vec3, vec3 } from '../../math/vec3.ts';
import { type Command, Input } from '../../movement/command.ts';
import type { Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import { restorePlayer, savePlayer } from '../../netcode/save.ts';
import type { Follower } from './follower.ts';
import { FORBIDDEN, type Goal, legAfter } from './goal.ts';
import type { Move } from './move.ts';
import { Pilot } from './pilot.ts';

/** A move that has not come down by then ends in the air. */
const LONGEST_FLIGHT_SECONDS = 3;
const CLIMB_PITCH = 60;
const SWIMMING = 2;
/** How far below everything a falling player is given up. */
const ABYSS = 256;

/** A point from which moves can be tried: a whole player, and the leg that they are on. */
export interface Moment {
  readonly saved: Uint8Array;
  readonly leg: number;
}

/** Plays moves through the real `step`. What a move does follows from its start alone, so it can be played again. */
export class Runner {
  readonly player: Player;
  leg = 0;
  /** Every `step` so far: the unit in which a budget of work is counted. */
  work = 0;
  /** Whether a pad or a teleporter took over in the last move, and where. */
  carried = false;
  readonly carriedFrom: Vec3 = vec3();
  /** Commands are added to this, while there is one. */
  log: Command[] | undefined;

  private readonly world: World;
  private readonly goal: Goal;
  private readonly pilot: Pilot;
  private readonly command: Input;
  private readonly events: LevelEvents | undefined;
  private readonly bottom: number;
  private readonly base: Player;
  private baseLeg = 0;
  private readonly spare: Player;

  constructor(game: Game, world: World, goal: Goal) {
    this.player = createPlayer(game);
    this.base = createPlayer(game);
    this.spare = createPlayer(game);
    this.world = world;
    this.goal = goal;
    this.pilot = new Pilot(game);
    this.command = new Input(game.tickMsec);
    this.events = isLevel(world) ? world.eventsOf(this.player) : undefined;
    const heights = goal.stops.map((stop) => (stop?.[2] ?? 0) - goal.radius);
    this.bottom = Math.min(world.contents.length > 0 ? world.index.bounds[2] : 0, ...heights) - ABYSS;
  }

  get done(): boolean {
    return this.leg === this.goal.stops.length;
  }

  /** Whether the player can choose where to go: on the ground or in water. */
  get settled(): boolean {
    return this.player.onGround || this.player.waterLevel >= SWIMMING;
  }

  load({ saved, leg }: Moment): void {
    restorePlayer(this.player, saved);
    this.leg = leg;
  }

  save(): Moment {
    return { saved: savePlayer(this.player), leg: this.leg };
  }

  /** Keeps the present for `rewind`, which is much quicker than `load`. */
  mark(): void {
    copyPlayer(this.base, this.player);
    this.baseLeg = this.leg;
  }

  rewind(): void {
    copyPlayer(this.player, this.base);
    this.leg = this.baseLeg;
  }

  /** Plays one given command. */
  obey(command: Command): void {
    step(this.player, command, this.world);
    this.work++;
    this.leg = legAfter(this.goal, this.player, this.leg);
  }

  /** Plays a move until it ends or reaches a stop. Says whether the player is still in the running. */
  play(move: Move, follower?: Follower): boolean {
    const { player, spare, command, pilot, leg } = this;
    const tickSeconds = command.msec / 1000;
    let mayJump = move.jump && player.onGround;
    let jumpAt = move.run;
    let lastStage = -1;
    this.carried = false;
    pilot.forget();
    command.pitch = -move.climb * CLIMB_PITCH + 0;

    for (let ticks = 0; ; ) {
      const time = ticks * tickSeconds;
      const { onGround } = player;
      const swims = player.waterLevel >= SWIMMING;
      const jumps = mayJump && time >= jumpAt;
      command.jump = jumps || (swims && move.climb > 0);
      command.crouch = move.crouch === 'always' || (move.crouch === 'aloft' && !onGround && !swims);
      let { heading } = move;
      if (follower !== undefined) heading = follower.heading(player) + (time < move.hold ? heading : 0);

      const speed = flatLength(player.velocity).value;
      const stage = jumps ? 0 : onGround ? 1 : 2;
      if (stage !== lastStage) this.feel(speed, heading, move);
      lastStage = stage;
      pilot.steer(command, player, speed, heading, move);
      if (mayJump && !jumps) copyPlayer(spare, player);
      if (!this.carried) copy(this.carriedFrom, player.origin);
      this.push(player);
      if (mayJump && !jumps && !player.onGround) {
        // That was the last tick on the ground, so it is played again with the jump.
        copyPlayer(player, spare);
        jumpAt = 0;
        continue;
      }
      ticks++;
      mayJump &&= !jumps;
      pilot.learn(player, speed);
      this.log?.push(plainCommand(command));
      if (this.events?.launched || this.events?.teleported) {
        if (!this.carried) follower?.carry();
        this.carried = true;
      }
      this.leg = legAfter(this.goal, player, leg);
      if (this.leg !== leg) return this.leg !== FORBIDDEN;
      if (player.origin[2] < this.bottom && player.velocity[2] < 0) return false;
      const landed = !onGround && !swims;
      if (this.settled && !mayJump && (landed || jumps || time >= move.run)) return true;
      if (time > move.run + LONGEST_FLIGHT_SECONDS) return true;
    }
  }

  /** Ground and air push differently, so on a change from one to the other the pilot tries the tick first. */
  private feel(speed: number, heading: number, move: Move): void {
    const { spare, pilot, command } = this;
    pilot.steer(command, this.player, speed, heading, move);
    copyPlayer(spare, this.player);
    this.push(spare);
    pilot.learn(spare, speed);
  }

  private push(player: Player): void {
    const { push } = player;
    // A tick on a ladder has no push, and would leave one of another move behind.
    push.wishspeed = 0;
    push.step = 0;
    copy(push.met, player.velocity);
    step(player, this.command, this.world);
    this.work++;
  }
}

function plainCommand({ msec, forward, right, jump, crouch, pitch, yaw }: Input): Command {
  return { msec, forward, right, jump, crouch, pitch, yaw };
}
