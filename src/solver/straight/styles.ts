import { atan2, hypot } from '../../math/functions.ts';
import type { Player } from '../../movement/player.ts';
import { DEGREES_PER_RADIAN } from '../../strafe/aim.ts';
import { Strafer } from '../../strafe/strafer.ts';
import type { Problem } from './problem.ts';

interface Keys {
  readonly forward: number;
  readonly right: number;
  /** From the view to the wish, in degrees. */
  readonly offset: number;
}

/** One way to hold the keys, for a turn to each side. */
export interface Style {
  readonly left: Keys;
  readonly right: Keys;
  /** Of the velocity on the wish, at the angle of highest gain. It changes little from one player to the next. */
  readonly projection: number;
}

function keys(forward: number, right: number): Keys {
  return { forward, right: right + 0, offset: atan2(0 - right, forward) * DEGREES_PER_RADIAN };
}

const CHOICES = [keys(1, 1), keys(0, 1), keys(1, 0)];
/** Clockwise, so that the view turns left. */
const ROUND = [...CHOICES.slice(0, 2), keys(-1, 1), keys(-1, 0), keys(-1, -1), keys(0, -1), keys(1, -1), keys(1, 0)];
/** Keys whose gain and turn differ by less act alike. */
const ALIKE = 0.002;
/** Two wishes at which to compare keys, in degrees from the velocity. */
const SLANTS = [40, 88];

/** Asks the game which keys are worth trying, and at what angle. */
export class Styles {
  private readonly problem: Problem;
  private readonly strafer: Strafer = new Strafer();

  constructor(problem: Problem) {
    this.problem = problem;
  }

  /** Both keys, a side key and forward alone, but for those that act just as an earlier one does. */
  distinct(player: Player): Style[] {
    const { msec, world } = this.problem;
    const heading = atan2(player.velocity[1], player.velocity[0]) * DEGREES_PER_RADIAN;
    const traits = CHOICES.map(({ forward, right, offset }) =>
      SLANTS.flatMap((slant) => {
        const { gain, turn } = this.strafer.at(player, { msec, forward, right, yaw: heading - slant - offset }, world);
        return [gain, turn];
      }),
    );
    const isAlike = (a: number[], b: number[]): boolean => a.every((trait, at) => Math.abs(trait - b[at]) < ALIKE);
    return CHOICES.filter((_, at) => traits.findIndex((other) => isAlike(other, traits[at])) === at).map((right) => ({
      left: keys(right.forward, -right.right),
      right,
      projection: this.bestProjection(player, right),
    }));
  }

  /** The most sideways acceleration that costs no speed, in units/s². */
  swing(player: Player): number {
    const { msec, world } = this.problem;
    const [x, y] = player.velocity;
    const heading = atan2(y, x) * DEGREES_PER_RADIAN;
    const turns = CHOICES.map(({ forward, right, offset }) => {
      const yaw = heading - SLANTS[1] - offset;
      return Math.abs(this.strafer.at(player, { msec, forward, right, yaw }, world).turn);
    });
    return ((Math.max(...turns) / DEGREES_PER_RADIAN) * hypot(x, y) * 1000) / msec;
  }

  spinning(player: Player, tick: number): Style[] {
    const held = ROUND[tick % ROUND.length];
    return [{ left: held, right: held, projection: this.bestProjection(player, held) }];
  }

  private bestProjection(player: Player, { forward, right }: Keys): number {
    const { msec, world } = this.problem;
    return this.strafer.best(player, { msec, forward, right }, world, 'right').projection;
  }
}
