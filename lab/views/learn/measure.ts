// The experiments behind the lessons. Each sets up a player, runs real ticks and returns what happened.

import { builtInWorld, type Command, createPlayer, type Game, type Player, step, type Vec3 } from 'wishdir';
import { type Keys, testGround } from 'wishdir/strafe';
import type { Point } from '../../ui/figure.tsx';
import { angleOf, lengthOf, ORIGIN } from './vectors.ts';

export type Surface = 'air' | 'ground' | 'slick';

export const KEYS = {
  W: { forward: 1, right: 0 },
  'W+A': { forward: 1, right: -1 },
  A: { forward: 0, right: -1 },
  'S+A': { forward: -1, right: -1 },
  S: { forward: -1, right: 0 },
  'S+D': { forward: -1, right: 1 },
  D: { forward: 0, right: 1 },
  'W+D': { forward: 1, right: 1 },
} as const satisfies Record<string, Keys>;
export type KeyName = keyof typeof KEYS;
/** In turn to the left, from straight ahead. */
export const keyNames = Object.keys(KEYS) as KeyName[];

export const flat = (vector: Vec3): Point => [vector[0], vector[1]];
export const speedOf = (player: Player): number => lengthOf(flat(player.velocity));

export const AIR = builtInWorld('empty');

interface TestPlayer {
  readonly player: Player;
  readonly run: (command: Command) => void;
}

/** A player on the move, in endless air or on an endless floor. */
export function testPlayer(game: Game, velocity: Point, surface: Surface = 'air'): TestPlayer {
  const { world, start } =
    surface === 'air' ? { world: AIR, start: {} } : testGround(game, { slick: surface === 'slick' });
  const player = createPlayer(game, { ...start, velocity: [...velocity, 0] });
  return { player, run: (command) => step(player, command, world) };
}

interface Outcome {
  readonly wishAngle: number;
  readonly wishspeed: number;
  readonly step: number;
  /** The velocity after the tick, before and after any rounding, and the speed that each has won. */
  readonly exact: Point;
  readonly rounded: Point;
  readonly exactGain: number;
  readonly gain: number;
}

export function oneTick(game: Game, velocity: Point, command: Command, surface?: Surface): Outcome {
  const { player, run } = testPlayer(game, velocity, surface);
  run(command);
  const { wishdir, wishspeed, step } = player.push;
  const rounded = flat(player.velocity);
  const exact = game.snap === 'none' ? rounded : flat(player.unsnapped);
  const gainOf = (after: Point): number => lengthOf(after) - lengthOf(velocity);
  const wishAngle = angleOf(flat(wishdir));
  return { wishAngle, wishspeed, step, exact, rounded, exactGain: gainOf(exact), gain: gainOf(rounded) };
}

/** The command with which these keys wish in a given direction. */
export function wishing(keys: Keys, angle: number): Command {
  return { ...keys, yaw: angle - angleOf([keys.forward, -keys.right]) };
}

/** How many ticks a jump on flat ground lasts. */
export function jumpTicks(game: Game): number {
  const { player, run } = testPlayer(game, ORIGIN, 'ground');
  do run({ jump: player.ticks === 0 });
  while (!player.onGround);
  return player.ticks;
}

/** The point of a curve that is highest. */
export const peakOf = (points: readonly Point[]): Point => points.reduce((a, b) => (b[1] > a[1] ? b : a));
