import { usageCheck as check } from '../check.ts';
import type { World } from '../collision/world.ts';
import { Lookahead } from '../level/lookahead.ts';
import { type Command, MAX_COMMAND_MSEC, MIN_COMMAND_MSEC } from '../movement/command.ts';
import type { Player } from '../movement/player.ts';
import { wrapDegrees } from './aim.ts';
import { type Hand, type Human, handOf } from './human.ts';
import { headingOf, keyAngle, type SideSign, sideTowards, speedOf } from './steering.ts';
import { Strafer } from './strafer.ts';
import { findTechnique, type Technique } from './techniques.ts';

export interface BotOptions {
  /** The yaw to travel along; 0 is +x. */
  readonly heading?: number;
  /** The length of each command; the game's own tick if left out. */
  readonly msec?: number;
  /** How many degrees the path may stray from the heading before the bot changes sides in mid-hop. */
  readonly veer?: number;
  readonly human?: Human;
}

/** A command as a bot gives it. */
export interface BotCommand extends Command {
  msec: number;
  forward: number;
  right: number;
  jump: boolean;
  yaw: number;
}

const VEER = 30;
/** The turn of the view in a prestrafe, in degrees a second. */
const SWEEP = 120;
/** Gains closer than this, in units/s, are as good as each other. */
const TIE = 0.0005;
/** A run-up ends when it has gained less than this many units/s² over this long. */
const RUN_UP_GAIN = 25;
const RUN_UP_WINDOW_MSEC = 40;
/** On slick ground the gain would never end. */
const LONGEST_RUN_UP_MSEC = 1500;

/**
 * Plays a technique: each call turns a player's state into the next command. From a standstill it begins with
 * the ground start that the game rewards, be that a circle jump or a prestrafe, timed to leave along the heading.
 * A bot remembers its side and its run-up, so use a new one for each run. It gives the same commands in every engine.
 */
export class Bot {
  readonly technique: Technique;
  /** May be changed between commands, to steer. */
  heading: number;
  private readonly options: BotOptions;
  private readonly veer: number;
  private readonly hand: Hand | undefined;
  private readonly strafer: Strafer;
  private lookahead: Lookahead | undefined;

  private phase: 'new' | 'run-up' | 'strafing' = 'new';
  private side: SideSign = 1;
  /** Where to push while there is no velocity to aim from. */
  private firstWish = 0;
  private jumpWasDown = false;
  private yaw = 0;
  private runUpMsec = 0;
  private markMsec = 0;
  private markSpeed = 0;

  /** Bots that run one after another can share a `strafer`, and with it their scratch space. */
  constructor(technique: Technique | string, options: BotOptions = {}, strafer: Strafer = new Strafer()) {
    const { heading = 0, veer = VEER, msec, human } = options;
    this.technique = typeof technique === 'object' && technique !== null ? technique : findTechnique(technique);
    this.heading = check.number('heading', heading, -1e6, 1e6);
    this.veer = check.number('veer', veer, 0, 180);
    if (msec !== undefined) check.number('msec', msec, MIN_COMMAND_MSEC, MAX_COMMAND_MSEC);
    this.options = options;
    this.hand = human === undefined ? undefined : handOf(human);
    this.strafer = strafer;
  }

  /** The next command. The caller steps the player. */
  command(player: Player, world: World): BotCommand {
    const { technique, hand } = this;
    const msec = this.options.msec ?? player.game.tickMsec;
    if (this.phase === 'new') this.begin(player, world, msec);
    if (this.phase === 'run-up' && this.isRunUpOver(player, msec)) this.phase = 'strafing';

    const hops = this.phase === 'strafing' && technique.jump !== 'never';
    // Some games want a fresh press for each jump.
    const takesOff = hops && player.onGround && !this.jumpWasDown;
    if (this.phase === 'strafing' && technique.aim === 'weave') {
      this.side = sideTowards(this.side, -this.offHeading(player), takesOff ? 0 : this.veer);
    }
    const { forward, right } = this.side > 0 ? technique.left : technique.right;
    const jump = takesOff || (hops && technique.jump === 'hold' && !player.onGround);
    const command = { msec, forward, right, jump, yaw: this.heading };
    this.aim(player, command, world);
    if (jump && !takesOff && this.endsOnGround(player, command, world)) {
      command.jump = false;
      this.aim(player, command, world);
    }
    this.yaw = command.yaw;
    if (hand !== undefined) command.yaw = hand(command.yaw, msec);
    this.jumpWasDown = command.jump;
    return command;
  }

  private begin(player: Player, world: World, msec: number): void {
    const speed = speedOf(player);
    const grounded = player.onGround || this.endsOnGround(player, { msec }, world);
    const hops = this.technique.jump !== 'never';
    this.phase = hops && grounded && speed < player.game.runSpeed ? 'run-up' : 'strafing';
    this.firstWish = this.heading;
    if (speed > 0) this.side = this.offHeading(player) > 0 ? -1 : 1;
    else if (this.phase === 'run-up' && this.technique.aim === 'weave') this.firstWish -= this.runUpTurn(player, world);
  }

  /** How far the run-up turns, found by running it. */
  private runUpTurn(player: Player, world: World): number {
    const bot = new Bot(this.technique, this.options, this.strafer);
    const lookahead = new Lookahead(player.game);
    const copy = lookahead.load(player);
    bot.phase = 'run-up';
    bot.heading = this.heading;
    bot.firstWish = this.heading;
    for (;;) {
      const command = bot.command(copy, world);
      if (bot.phase !== 'run-up') return bot.offHeading(copy);
      lookahead.advance(command, world);
    }
  }

  private isRunUpOver(player: Player, msec: number): boolean {
    const since = this.runUpMsec - this.markMsec;
    this.runUpMsec += msec;
    if (since < RUN_UP_WINDOW_MSEC) return false;
    const speed = speedOf(player);
    const gain = ((speed - this.markSpeed) * 1000) / since;
    this.markMsec += since;
    this.markSpeed = speed;
    return gain < RUN_UP_GAIN || this.runUpMsec > LONGEST_RUN_UP_MSEC || !player.onGround;
  }

  private aim(player: Player, command: BotCommand, world: World): void {
    const { strafer } = this;
    const side = this.side > 0 ? 'left' : 'right';
    if (this.technique.aim === 'heading') return;
    if (speedOf(player) === 0) {
      command.yaw = wrapDegrees(this.firstWish - keyAngle(command));
      return;
    }
    // An imprecise hand aims at the middle of a band of equal yaws.
    const best = strafer[this.hand ? 'steadyBest' : 'anyBest'](player, command, world, side);
    // Under rounding, no push at all can be the best single tick, for ever. A push at least leads to another velocity.
    const stuck = best.gain === 0 && best.turn === 0 && player.game.snap !== 'none';
    command.yaw = stuck ? strafer.textbook(player, command, world, side).yaw : best.yaw;
    if (!player.onGround || command.jump || player.game.snap !== 'none') return;

    // Where the ground caps the speed, a wide band of yaws ties. Prestrafe rewards a steady sweep through it.
    const sweep = wrapDegrees(this.yaw + (this.side * SWEEP * command.msec) / 1000);
    if (strafer.at(player, { ...command, yaw: sweep }, world).gain > best.gain - TIE) command.yaw = sweep;
  }

  /** Degrees by which the velocity points left of the heading. */
  private offHeading(player: Player): number {
    return speedOf(player) === 0 ? 0 : wrapDegrees(headingOf(player.velocity) - this.heading);
  }

  private endsOnGround(player: Player, command: Command, world: World): boolean {
    if (this.lookahead?.player.game !== player.game) this.lookahead = new Lookahead(player.game);
    return this.lookahead.tryCommand(player, command, world).onGround;
  }
}
