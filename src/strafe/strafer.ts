import type { World } from '../collision/world.ts';
import { quote, WishdirError } from '../errors.ts';
import type { Command } from '../movement/command.ts';
import type { Player } from '../movement/player.ts';
import { type Aim, aimOf } from './aim.ts';
import { beat } from './beat.ts';
import { centre, fastest } from './best.ts';
import { luckiest } from './comb.ts';
import { Curve, type Side } from './curve.ts';
import { Probe } from './probe.ts';
import { noise, Sample, SPEED } from './sample.ts';
import { better, survey, textbook, unwrapped, type Zones } from './zones.ts';

/** An aim together with the direction keys that it is for. */
export interface KeyedAim extends Aim {
  readonly forward: number;
  readonly right: number;
}

/** Keys forward, and towards the turn. The other three choices are these turned half round. */
const KEY_FORWARD = [1, 0, 1, -1, 1];
const KEY_SIDEWAYS = [1, 1, 0, 0, -1];
/** What tells one set of keys from another: their push and its outcome, at one angle. */
const TRAITS = 5;
const SAME_TRAIT = 0.01;
/** A gain that is added back to a speed comes out this near to the speed that it was taken from. */
const SAME_GAIN = 1e-9;
/** A lucky yaw must gain this many units/s more to be preferred. */
const NO_BETTER = 0.0005;
const PROFILE_GAP = 0.25;

/**
 * Answers questions about the coming tick by trying it on a copy of the player. It keeps its scratch space,
 * so make one and ask it every frame, about any player of any game. The player is never changed.
 *
 * Each question takes the command that the player is about to give. All of it counts but the yaw, which
 * matters only at rest, where it says which way is ahead.
 */
export class Strafer {
  private curve: Curve | undefined;
  private readonly rival: Sample = new Sample();
  private readonly traits: Float64Array = new Float64Array(TRAITS * KEY_FORWARD.length);

  /** What the command does with its own yaw. */
  at(player: Player, command: Command, world: World): Aim {
    const curve = this.load(player, command, world);
    return { ...aimOf(curve, curve.only()), yaw: curve.probe.command.yaw };
  }

  /**
   * The yaw of the highest gain, on one side or on either. Among equals it is the middle of their band.
   * On a slope, a ramp or a wall it tries thousands of yaws, which takes milliseconds.
   */
  best(player: Player, command: Command, world: World, side?: Side): Aim {
    const curve = this.load(player, command, world);
    const found = search(curve, side);
    const lucky = luckiest(curve, found);
    const top = lucky.speed > found.speed + NO_BETTER ? lucky : found;
    const middle = centre(curve, top, curve.first, curve.last, SPEED);
    return aimOf(curve, middle.speed < lucky.speed - NO_BETTER ? top : middle);
  }

  /** `best` without the hunt for a lucky yaw on a slope, a ramp or a wall. It is quick everywhere. */
  steadyBest(player: Player, command: Command, world: World, side?: Side): Aim {
    const curve = this.load(player, command, world);
    const top = search(curve, side);
    return aimOf(curve, centre(curve, top, curve.first, curve.last, SPEED));
  }

  /** The same gain as `steadyBest`, sooner, from whichever of the equal yaws is found first. */
  anyBest(player: Player, command: Command, world: World, side?: Side): Aim {
    const curve = this.load(player, command, world);
    this.rival.speed = -1;
    return aimOf(curve, side === undefined ? search(curve, side) : beat(curve, checkSide(side), this.rival));
  }

  /** `anyBest` on one side, or nothing if that gains no more than `gain`. The higher that is, the sooner it answers. */
  beat(player: Player, command: Command, world: World, side: Side, gain: number): Aim | undefined {
    const curve = this.load(player, command, world);
    const { rival } = this;
    rival.speed = curve.probe.speed + gain + SAME_GAIN;
    const top = beat(curve, checkSide(side), rival);
    return top.speed > rival.speed ? aimOf(curve, top) : undefined;
  }

  /** The direction keys and yaw of the highest gain. Jump, crouch and walk stay as the command has them. */
  bestKeys(player: Player, command: Command, world: World): KeyedAim {
    const curve = this.load(player, command, world);
    const keys = curve.probe.command;
    const { yaw } = keys;
    const winner = { forward: 0, right: 0, side: keySide(curve), speed: -1 };
    for (const side of winner.side === 'left' ? (['left', 'right'] as const) : (['right', 'left'] as const)) {
      for (let choice = 0; choice < KEY_FORWARD.length; choice++) {
        keys.forward = KEY_FORWARD[choice];
        keys.right = (side === 'left' ? -KEY_SIDEWAYS[choice] : KEY_SIDEWAYS[choice]) + 0;
        keys.yaw = yaw;
        curve.begin();
        if (this.repeats(curve, choice)) continue;
        const top = luckiest(curve, topOf(curve, side));
        if (top.speed <= winner.speed + noise(top)) continue;
        winner.forward = keys.forward;
        winner.right = keys.right;
        winner.side = side;
        winner.speed = top.speed;
      }
    }
    const { forward, right, side } = winner;
    return { ...this.best(player, { ...command, forward, right }, world, side), forward, right };
  }

  /** The whole circle of yaws: zones, snap zones, and the angles worth marking on each side. */
  zones(player: Player, command: Command, world: World): Zones {
    const curve = this.load(player, command, world);
    const { probe } = curve;
    probe.command.forward = 0;
    probe.command.right = 0;
    const coasting = curve.only().speed;
    probe.load(player, command, world);
    curve.begin();
    curve.cover('left');
    curve.cover('right');
    return survey(curve, coasting, keySide(curve));
  }

  /** Gain and turn all round, for a plot: at every kink and at least each quarter degree. Yaws rise as zones do. */
  profile(player: Player, command: Command, world: World): Aim[] {
    const curve = this.load(player, command, world);
    curve.begin();
    curve.cover('left');
    curve.cover('right');
    curve.fill(curve.first, curve.last, PROFILE_GAP);
    const aims: Aim[] = [];
    for (let sample = curve.first; sample !== curve.last; sample = sample.next) {
      aims.push({ ...aimOf(curve, sample), yaw: unwrapped(curve, sample) });
    }
    return aims;
  }

  /** The yaw that the usual formula gives on one side, with what it really gains. */
  textbook(player: Player, command: Command, world: World, side: Side): Aim {
    const curve = this.load(player, command, world);
    curve.begin();
    return aimOf(curve, textbook(curve, side));
  }

  private load(player: Player, command: Command, world: World): Curve {
    if (player?.game === undefined) {
      throw new WishdirError('bad-usage', `expected a player from createPlayer, not ${quote(player)}`);
    }
    if (this.curve?.probe.game !== player.game) this.curve = new Curve(new Probe(player.game));
    this.curve.probe.load(player, command, world);
    return this.curve;
  }

  /** Whether these keys act just as an earlier choice did, as all do in Quake 3. */
  private repeats(curve: Curve, choice: number): boolean {
    const { traits } = this;
    const slanted = curve.sample(curve.ahead.notch + (curve.probe.notches >> 3));
    const at = TRAITS * choice;
    traits[at] = slanted.wishspeed;
    traits[at + 1] = slanted.step;
    traits[at + 2] = slanted.rawX;
    traits[at + 3] = slanted.rawY;
    // How level the wish is: in water, forward follows the pitch and the side keys do not.
    traits[at + 4] = slanted.wishspeed * (slanted.wishX * slanted.wishX + slanted.wishY * slanted.wishY);
    for (let earlier = 0; earlier < at; earlier += TRAITS) {
      let same = 0;
      while (same < TRAITS && Math.abs(traits[earlier + same] - traits[at + same]) < SAME_TRAIT) same++;
      if (same === TRAITS) return true;
    }
    return false;
  }
}

function checkSide(side: Side): Side {
  if (side === 'left' || side === 'right') return side;
  throw new WishdirError('bad-usage', `the side must be "left" or "right", not ${quote(side)}`);
}

function search(curve: Curve, side: Side | undefined): Sample {
  if (side !== undefined) checkSide(side);
  curve.begin();
  return side === undefined ? better(topOf(curve, 'left'), topOf(curve, 'right'), keySide(curve)) : topOf(curve, side);
}

function topOf(curve: Curve, side: Side): Sample {
  curve.cover(side, true);
  return side === 'left' ? fastest(curve, curve.ahead, curve.last) : fastest(curve, curve.first, curve.ahead);
}

/** The side that the keys lean to, which wins a tie. */
function keySide({ probe }: Curve): Side {
  return probe.command.right > 0 ? 'right' : 'left';
}

/** `Strafer.at`, for one question. */
export function gainAt(player: Player, command: Command, world: World): Aim {
  return new Strafer().at(player, command, world);
}

/** `Strafer.best`, for one question. */
export function bestAngle(player: Player, command: Command, world: World, side?: Side): Aim {
  return new Strafer().best(player, command, world, side);
}

/** `Strafer.bestKeys`, for one question. */
export function bestKeys(player: Player, command: Command, world: World): KeyedAim {
  return new Strafer().bestKeys(player, command, world);
}

/** `Strafer.zones`, for one question. */
export function strafeZones(player: Player, command: Command, world: World): Zones {
  return new Strafer().zones(player, command, world);
}
