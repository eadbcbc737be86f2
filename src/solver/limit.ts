import { familyLimits } from '../games/limits.ts';
import type { Game } from '../movement/game.ts';
import type { PushLaw, StepLimit, TickLimits } from '../movement/limits.ts';

export type Medium = 'air' | 'ground';

/** The share by which float32 rounding within one step can raise a speed: sixteen roundings, all the same way. */
const FLOAT_ERROR = 1 / (1 << 20);

/** Sound bounds on what one tick does to the horizontal velocity, with rounding of every kind allowed for. */
export class SpeedLimit {
  readonly limits: TickLimits;
  /** What snapping can add along one axis. Truncation only ever moves towards zero. */
  private readonly rounding: number;
  private readonly snaps: boolean;
  private readonly msec: number;

  constructor(game: Game, msec: number, limits: TickLimits) {
    this.limits = limits;
    this.msec = msec;
    this.snaps = game.snap !== 'none';
    this.rounding = game.snap === 'nearest' ? 0.5 : 0;
  }

  /** Set if a command in the air is one push, which is the same at every angle. */
  get plainAirPush(): PushLaw | undefined {
    const [{ pushes: [law, ...others] = [] }, ...moreSteps] = this.limits.air;
    const isOne = law !== undefined && others.length + moreSteps.length === 0;
    return isOne && law.turn === 0 && law.brakeStep === law.step ? law : undefined;
  }

  /** The inputs that the bounds hold for, in words. */
  covers(medium: Medium, view = 'any view'): string {
    const isFree = medium === 'ground' || this.limits.airKeys === 'any';
    const keys = isFree ? 'any keys, analogue too' : 'keys in the eight directions of a keyboard, at any strength';
    return `commands of ${this.msec} ms with ${view} and ${keys}`;
  }

  /** The most speed after a tick in the air that touches nothing, from `speed` or less. */
  air(speed: number): number {
    return this.after('air', speed);
  }

  /** The same for a tick on level ground that is not slick, with no jump and no fall to turn into speed. */
  ground(speed: number): number {
    return this.after('ground', speed);
  }

  after(medium: Medium, speed: number): number {
    let most = speed;
    for (const step of this.limits[medium]) most = this.snapped(unsnapped(step, most));
    return most;
  }

  /** The furthest that such a tick moves the origin, but for the rounding of the origin itself. */
  stride(medium: Medium, speed: number): number {
    let most = speed;
    let moved = 0;
    for (const step of this.limits[medium]) {
      const moving = unsnapped(step, most);
      moved += moving * step.seconds;
      most = this.snapped(moving);
    }
    return moved;
  }

  /** A velocity of whole numbers has a whole number for its speed². */
  private snapped(speed: number): number {
    const most = speed + this.rounding * Math.SQRT2;
    return this.snaps ? Math.sqrt(Math.floor(most * most)) : most;
  }
}

function unsnapped(step: StepLimit, speed: number): number {
  return step.fastest(speed) * (1 + FLOAT_ERROR);
}

/** The replaced stages of a derived game that void its limits, for play with or without `jumps`. */
function unknownStages({ family, ownStages = [] }: Game, jumps: boolean): string[] {
  const { unusedStages = [], jumpStages = [] } = familyLimits[family] ?? {};
  return ownStages.filter((stage) => !unusedStages.includes(stage) && (jumps || !jumpStages.includes(stage)));
}

/** With `jumps`, it is also known that a jump adds no horizontal speed. */
export function speedLimit(game: Game, msec: number = game.tickMsec, jumps = false): SpeedLimit | undefined {
  if (game.limits === undefined || unknownStages(game, jumps).length > 0) return undefined;
  const limits = familyLimits[game.family]?.limitsOf(game.newPlayer(game), msec, game.limits);
  return limits && new SpeedLimit(game, msec, limits);
}

/** Why `speedLimit` gave nothing, for an answer's `covers`. */
export function whyNoLimit(game: Game, jumps = false): string {
  const [stage] = unknownStages(game, jumps);
  if (stage === undefined) return `no limit is known on the speed that ${game.name} gains under these settings`;
  const advice = `if it moves the player just as its parent's does, list it in "keepsBounds"`;
  return `no limit is known on the speed that this game's own "${stage}" stage adds; ${advice}`;
}
