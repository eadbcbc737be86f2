import { boxPlanes, brushWorld, builtInWorld, createPlayer, step } from '../../src/index.ts';

export const flat = builtInWorld('flat');
export const empty = builtInWorld('empty');
export const REST = 1 / 32;

export const block = (min, max, more = {}) => ({ planes: boxPlanes(min, max), ...more });
export const onFloor = (...brushes) =>
  brushWorld({ brushes: [block([-4096, -4096, -64], [4096, 4096, 0]), ...brushes] });

export const speedOf = ({ velocity }) => Math.hypot(velocity[0], velocity[1]);
export const headingOf = ({ velocity }) => (Math.atan2(velocity[1], velocity[0]) * 180) / Math.PI;

/** A player on the floor who moves along +x. */
export const runner = (game, speed = 0, extra = {}) =>
  createPlayer(game, { velocity: [speed, 0, 0], onGround: true, extra });

/** Runs a command, or a function from the tick's number to one, for some ticks. */
export function hold(player, command, ticks, world = flat) {
  for (let tick = 0; tick < ticks; tick++) step(player, typeof command === 'function' ? command(tick) : command, world);
  return player;
}

/** Runs a command until the player is on the ground, and counts the ticks. */
export function fall(player, command = {}, world = flat) {
  let ticks = 0;
  for (; !player.onGround && ticks < 2000; ticks++) step(player, command, world);
  return ticks;
}

/** A player who has just landed at a speed along +x. */
export function lander(game, speed, extra = {}) {
  const player = createPlayer(game, { origin: [0, 0, 3.5], velocity: [speed, 0, -250], extra });
  fall(player);
  return player;
}
