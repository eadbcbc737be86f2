// Short goals with a live pass mark. A link names one: linkTo('play', { game, course, hud, drill }).

import type { Player } from 'wishdir';
import type { Jump, Tick } from 'wishdir/analysis';
import type { Traits } from './traits.ts';

/** What a drill sees after each tick. */
export interface Moment {
  readonly player: Player;
  readonly tick: Tick;
  /** The jump that ended with this tick, if one did. */
  readonly jump: Jump | undefined;
}

export interface Goal {
  /** One line of at most some 40 letters. */
  readonly text: string;
  /** The drill is passed once the score reaches this. */
  readonly target: number;
  /** Follows the score, as in "412 of 500 units/s". */
  readonly unit: string;
  readonly score: (moment: Moment) => number;
}

export interface Drill {
  /** In the menu. */
  readonly title: string;
  /** A sentence or two on how to do it, shown before playing. */
  readonly how: string;
  /** Makes the goal anew for each attempt, so `score` may keep count. `undefined` if the game does not allow it. */
  readonly goal: (traits: Traits) => Goal | undefined;
}

/** Scores the jumps in a row that pass a test. */
function streak(passes: (jump: Jump) => boolean): Goal['score'] {
  let count = 0;
  return ({ jump }) => {
    if (jump !== undefined) count = passes(jump) ? count + 1 : 0;
    return count;
  };
}

export const drills: Readonly<Record<string, Drill>> = {
  speed: {
    title: 'Reach a speed',
    how: 'Keep hopping. In the air, hold a side key and turn smoothly the same way; change sides with each jump.',
    goal: ({ game, topSpeed }) => {
      const target = 10 * Math.round((game.runSpeed + 0.4 * (topSpeed - game.runSpeed)) / 10);
      return { text: `Reach ${target} units/s`, target, unit: 'units/s', score: ({ tick }) => tick.speed };
    },
  },
  efficiency: {
    title: 'Hold an efficiency',
    how: 'Keep the needle near the best angle for the whole of each jump. The faster you go, the slower you turn.',
    goal: () => ({
      text: 'Three jumps in a row at 50% or more',
      target: 3,
      unit: 'jumps',
      score: streak(({ efficiency }) => (efficiency ?? 0) >= 0.5),
    }),
  },
};
