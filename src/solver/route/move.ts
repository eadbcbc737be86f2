// The unit of a route search is not a tick but a move: a stretch of running, or one whole hop.

import type { Random } from '../../math/random.ts';

/** `strafe` is W with A or D, and `side` is A or D alone. `plain` is W alone, looking where it goes. */
export type KeyStyle = 'strafe' | 'side' | 'plain';

/** All that is chosen about one move. Times are in seconds and angles in radians. */
export interface Move {
  /** The way to go. With a guide, it is the angle from the guide's way, and lasts for `hold`. */
  heading: number;
  hold: number;
  /** How long to run before the move ends or jumps. A jump comes sooner at an edge. */
  run: number;
  jump: boolean;
  keys: KeyStyle;
  /** How much speed is given up for turning: near 0 none, and above 1 a lot. */
  turnWeight: number;
  /** How far past the heading the path swings before the strafe changes sides. */
  veer: number;
  crouch: 'never' | 'in air' | 'always';
  /** 1 looks and swims up, and -1 down. It matters in water and on ladders. */
  climb: number;
}

export const PLAIN_MOVE: Readonly<Move> = {
  heading: 0,
  hold: 0,
  run: 0,
  jump: false,
  keys: 'strafe',
  turnWeight: 1,
  veer: 0,
  crouch: 'never',
  climb: 0,
};

const KEYS: readonly KeyStyle[] = ['strafe', 'strafe', 'strafe', 'strafe', 'strafe', 'side', 'side', 'plain'];
const CROUCHES: readonly Move['crouch'][] = [...Array(12).fill('never'), 'in air', 'in air', 'in air', 'always'];
const TURN_WEIGHTS = [0.05, 0.2, 0.5, 1, 1, 2, 4];
const VEERS = [0, 0, 0, 0.05, 0.15, 0.4];
/** What a nearby move may take from a random one. */
const STYLE = ['keys', 'turnWeight', 'veer', 'crouch', 'climb'] as const;
const SPREADS = [0.1, 0.3, 0.8, 1.6, Math.PI];

/** A random move. Those near the guide's heading are the likeliest. */
export function randomMove(random: Random): Move {
  const jump = random.chance(0.6);
  return {
    heading: random.signed() * random.pick(SPREADS),
    hold: random.between(0, jump ? 0.7 : 0.3),
    run: jump && random.chance(0.65) ? 0 : random.between(0.02, 0.25),
    jump,
    keys: random.pick(KEYS),
    turnWeight: random.pick(TURN_WEIGHTS),
    veer: random.pick(VEERS),
    crouch: random.pick(CROUCHES),
    climb: random.pick([0, 1, -1]),
  };
}

/** A move much like one that did well. */
export function nearbyMove(move: Move, random: Random): Move {
  const other = randomMove(random);
  const size = random.pick([0.03, 0.1, 0.3]);
  const heading = move.heading + size * random.signed();
  const hold = Math.abs(move.hold + size * random.signed());
  const nearby = { ...move, heading, hold, run: move.run * (1 + 2 * size * random.signed()) };
  for (const name of STYLE) if (random.chance(0.2)) Object.assign(nearby, { [name]: other[name] });
  return nearby;
}
