import { boxPlanes, brushWorld, builtInWorld, createPlayer, step } from '../../src/index.ts';

export const flat = builtInWorld('flat');
export const empty = builtInWorld('empty');

/** The z of a player who rests on a floor at 0. */
export const REST = 24.03125;

export const block = (min, max, { cuts = [], ...rest } = {}) => ({
  planes: [...boxPlanes(min, max), ...cuts],
  ...rest,
});
export const worldOf = (...brushes) =>
  brushWorld({ brushes: [block([-4096, -4096, -64], [4096, 4096, 0]), ...brushes] });
export const speedOf = ({ velocity }) => Math.hypot(velocity[0], velocity[1]);

/** A new player after some ticks of one command, 8 ms long unless it says otherwise. */
export function play(game, start, command, world, ticks = 1) {
  const player = createPlayer(game, start);
  for (let tick = 0; tick < ticks; tick++) step(player, { msec: 8, ...command }, world);
  return player;
}
