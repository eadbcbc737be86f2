import { atan2, cos } from '../../math/functions.ts';
import type { Random } from '../../math/random.ts';
import { flatLength } from '../../math/vec3.ts';
import type { Game } from '../../movement/game.ts';
import type { Player } from '../../movement/player.ts';
import type { Follower } from './follower.ts';

/** How far speed may last, in seconds of plain running. Short ones suit tight corners, and long ones open ground. */
const HORIZONS = [0.7, 1.5, 3, 6, 30];
/** In run speeds: the pace that is assumed beyond the horizon. */
const USUAL_PACE = 1.6;
/** Up to a run, the ground gives speed back almost at once. So only this share of what is missing counts. */
const SHORTFALL_SHARE = 0.15;

/** A guess at the time that a player still needs. No one guess suits every world, so each pass draws its own. */
export class Heuristic {
  /** How far ahead the present speed is taken to last, and how quickly speed is taken to grow. */
  private readonly horizon: number;
  private readonly growth: number;
  /** How much of the speed is lost in turning square to the way. */
  private readonly turnLoss: number;

  constructor({ runSpeed }: Game, random: Random) {
    this.horizon = runSpeed * random.pick(HORIZONS);
    this.growth = runSpeed * random.between(0.1, 0.5);
    this.turnLoss = random.between(0.4, 1.6);
  }

  secondsLeft(player: Player, follower: Follower): number {
    const { growth } = this;
    const { velocity, game } = player;
    const off = follower.heading(player) - atan2(velocity[1], velocity[0]);
    const toGo = follower.toGo(player);
    const useful = flatLength(velocity).value * (1 - Math.min(2, this.turnLoss * (1 - cos(off))));
    const speed = useful > game.runSpeed ? useful : game.runSpeed + SHORTFALL_SHARE * (useful - game.runSpeed);
    const ahead = Math.min(toGo, this.horizon);
    const later = Math.sqrt(speed * speed + 2 * growth * ahead);
    return (later - speed) / growth + (toGo - ahead) / (USUAL_PACE * game.runSpeed);
  }
}
