import { boxPlanes, brushWorld, createPlayer, games, restingHeight, step } from '../../src/index.ts';

export const everyGame = Object.entries(games);

export const box = (min, max) => ({ planes: boxPlanes(min, max) });

/** A wide floor at z = 0, and any more brushes. */
export const floorWith = (...brushes) =>
  brushWorld({ brushes: [box([-9000, -9000, -64], [9000, 9000, 0]), ...brushes] });

/** A player whose feet rest at a point. */
export const standingAt = (game, [x, y, z], velocity = [0, 0, 0]) =>
  createPlayer(game, { origin: [x, y, z + restingHeight(game)], velocity });

export const feetOf = (player) => player.origin[2] + player.hull.mins[2];

/** Holds one command for some seconds, or until `each` returns true. */
export function hold(player, command, level, seconds, each = () => false) {
  for (let left = Math.round((1000 * seconds) / player.game.tickMsec); left > 0; left--) {
    step(player, command, level);
    if (each(level.eventsOf(player)) === true) return;
  }
}

/** As the vertices and indices of a mesh. */
export function boxMesh(min, max) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
    [0, 1, 2].map((a) => ((corner >> a) & 1 ? max : min)[a]),
  );
  const quads = ['0231', '4576', '0154', '2673', '0462', '1375'];
  return { positions, indices: quads.flatMap((quad) => [0, 1, 2, 0, 2, 3].map((at) => Number(quad[at]))) };
}
