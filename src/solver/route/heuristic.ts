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

/** A guess at the seconds that a player still needs. */
export type Heuristic = (player: Player, follower: Follower) => number;

/** No one guess suits every world, so each pass draws its own. */
export function randomHeuristic({ runSpeed }: Game, random: Random): Heuristic {
  // How far ahead the present speed lasts, how quickly speed grows, and how much is lost in turning square to the way.
  const horizon = runSpeed * random.pick(HORIZONS);
  const growth = runSpeed * random.between(0.1, 0.5);
  const turnLoss = random.between(0.4, 1.6);
  return (player, follower) => {
    const { velocity } = player;
    const off = follower.heading(player) - atan2(velocity[1], velocity[0]);
    const toGo = follower.toGo(player);
    const useful = flatLength(velocity).value * (1 - Math.min(2, turnLoss * (1 - cos(off))));
    const speed = useful > runSpeed ? useful : runSpeed + SHORTFALL_SHARE * (useful - runSpeed);
    const ahead = Math.min(toGo, horizon);
    const later = Math.sqrt(speed * speed + 2 * growth * ahead);
    return (later - speed) / growth + (toGo - ahead) / (USUAL_PACE * runSpeed);
  };
}
