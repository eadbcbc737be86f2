// The few keys and angles that are worth trying in a tick, found by trying many on one player.

import type { World } from '../../collision/world.ts';
import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import { acos, atan2, cos } from '../../math/functions.ts';
import { flatLength } from '../../math/vec3.ts';
import type { Input } from '../../movement/command.ts';
import type { Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import { DEGREES_PER_RADIAN, wrapDegrees } from '../../strafe/aim.ts';
import type { Limits } from './limits.ts';

/** Keys as they are held to turn left. To the right they are mirrored. Some prestrafes need the side key, so it leads. */
const KEY_SETS = [
  { forward: 1, right: -1, wish: 45 },
  { forward: 0, right: -1, wish: 90 },
  { forward: 1, right: 0, wish: 0 },
];
/** Keys whose best pushes differ by less than this, in units/s and in degrees, are alike. */
const SAME_GAIN = 0.02;
const SAME_TURN = 0.3;
/** The sweep for the best angle: up to this many degrees, in steps that shrink by `ZOOM`. */
const WIDEST = 120;
const FIRST_STEP = 3;
const ZOOM = 6;
const ZOOMS = 4;
/** Speeds this close are a tie, and the smaller angle wins it. */
const TIE = 1e-3;
/** Keys that gain less than this share of the best keys' gain are left out. */
const WEAK = 0.5;
/** Shares of the way from the best angle to the one at which gain ends. They turn less. */
const EASED = [0.15, 0.3, 0.45, 0.6, 0.75, 0.87, 0.94, 0.98];
/** Past the best angle, to turn more or to round to another velocity: in degrees, or in units/s of the push's tip. */
const PAST_DEGREES = [0.25, 1];
const PAST_UNITS = [0.08, 0.18, 0.3, 0.45, 0.65, 0.9];
const LEAST_PUSH = 2;

/** Keys, and a direction to push in. */
export interface Move {
  readonly forward: number;
  readonly right: number;
  /** Degrees from the view to the wish direction. */
  readonly wish: number;
  /** The speed along the wish direction. Unlike an angle, it suits every player whatever their speed. */
  readonly projection: number;
  /** Degrees further round than that. */
  readonly past: number;
}

export type Buttons = Pick<Input, 'jump' | 'crouch'>;

/** Degrees from the velocity to a move's wish direction. */
export function wishAngle({ projection, past }: Move, speed: number): number {
  if (speed <= Math.abs(projection)) return past;
  return acos(projection / speed) * DEGREES_PER_RADIAN + past;
}

export function headingOf({ velocity }: Player): number {
  return atan2(velocity[1], velocity[0]) * DEGREES_PER_RADIAN;
}

/** The moves to the left for one tick. */
interface Menu {
  readonly moves: readonly Move[];
  /** Degrees by which the one that gains most turns the velocity. */
  readonly turn: number;
}

export class MoveFinder {
  private readonly scratch: Player;
  private readonly world: World;
  private readonly limits: Limits;

  constructor(game: Game, world: World, limits: Limits) {
    this.scratch = createPlayer(game);
    this.world = world;
    this.limits = limits;
  }

  /** For the coming tick of players like this one. */
  find(player: Player, buttons: Buttons): Menu {
    const { scratch, limits } = this;
    const speed = flatLength(player.velocity).value;
    const heading = headingOf(player);
    const walks = player.onGround && !buttons.jump;
    const idle = this.speedAfter(player, buttons, 0, 0, heading);
    const peaks = KEY_SETS.map((keys) => {
      const gainAt = (angle: number): number =>
        this.speedAfter(player, buttons, keys.forward, keys.right, heading + angle - keys.wish) - idle;
      const { angle, idleAngle } = findPeak(gainAt);
      const gain = gainAt(angle);
      return { keys, angle, idleAngle, gain, turn: wrapDegrees(headingOf(scratch) - heading) };
    });
    // Of keys that are alike, players hold those with which they look where they are going.
    if (!walks) peaks.sort((a, b) => Math.abs(a.angle - a.keys.wish) - Math.abs(b.angle - b.keys.wish));
    const most = Math.max(...peaks.map(({ gain }) => gain));
    const strong = peaks.filter(({ gain }) => gain >= Math.min(most, WEAK * most));
    // A slow view cannot reach every angle, so any keys may be its best.
    const isSlow = Number.isFinite(limits.maxTurn);
    const useful = isSlow
      ? peaks
      : strong.filter((peak, at) => !strong.slice(0, at).some((other) => isAlike(other, peak)));

    const snaps = player.game.snap !== 'none';
    const isHeldBack = !walks && (isSlow || Number.isFinite(limits.strafes));
    const moves = useful.flatMap(({ keys, angle, idleAngle, turn }) => {
      const move = (degrees: number, past = 0): Move => ({
        ...keys,
        projection: speed * cos(degrees / DEGREES_PER_RADIAN),
        past,
      });
      const eased = angle === idleAngle ? [] : isHeldBack || snaps ? EASED : EASED.slice(0, 2);
      // The harder the push, the less angle it takes to round to another velocity.
      const push = Math.max(LEAST_PUSH, (speed * Math.abs(turn)) / DEGREES_PER_RADIAN);
      const past = snaps ? PAST_UNITS.map((units) => (units / push) * DEGREES_PER_RADIAN) : PAST_DEGREES;
      return [
        move(angle),
        ...eased.map((share) => move(angle - share * (angle - idleAngle))),
        ...past.map((degrees) => move(angle, degrees)),
      ];
    });
    return { moves, turn: Math.abs((peaks.find(({ gain }) => gain === most) ?? peaks[0]).turn) };
  }

  /** Before any rounding, which would hide the shape of the curve. */
  private speedAfter(player: Player, { jump, crouch }: Buttons, forward: number, right: number, yaw: number): number {
    const { scratch } = this;
    copyPlayer(scratch, player);
    step(scratch, { forward, right, jump, crouch, yaw }, this.world);
    return flatLength(scratch.game.snap === 'none' ? scratch.velocity : scratch.unsnapped).value;
  }
}

function isAlike(a: { gain: number; turn: number }, b: typeof a): boolean {
  return Math.abs(a.gain - b.gain) < SAME_GAIN && Math.abs(a.turn - b.turn) < SAME_TURN;
}

/** The angle that gains most, and the nearest below it that gains nothing. */
function findPeak(gainAt: (angle: number) => number): { angle: number; idleAngle: number } {
  let [angle, gain] = [0, gainAt(0)];
  let [from, to] = [0, WIDEST];
  for (let zoom = 0, stride = FIRST_STEP; zoom < ZOOMS; zoom++, stride /= ZOOM) {
    for (let tried = from; tried <= to; tried += stride) {
      const gained = gainAt(tried);
      if (gained > gain + TIE / (zoom + 1) || (gained >= gain && tried < angle)) [angle, gain] = [tried, gained];
    }
    [from, to] = [Math.max(0, angle - stride), angle + stride];
  }
  let [idleAngle, gaining] = [0, angle];
  while (gaining - idleAngle > 0.01) {
    const middle = (idleAngle + gaining) / 2;
    if (gainAt(middle) > TIE) gaining = middle;
    else idleAngle = middle;
  }
  return { angle, idleAngle };
}
