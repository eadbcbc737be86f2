// The list of moves allows a push of any strength at any angle, but keys and yaws come in steps. So a move that
// only a sliver of pushes makes may have no command at all. Trying every one finds it, or proves that there is none.

import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Command } from '../../movement/command.ts';
import { type KeySteps, plainPush } from '../../movement/limits.ts';
import type { Problem } from '../straight/problem.ts';
import type { Cell } from './cell.ts';
import { curveOfKeys, everyKeySet } from './keys.ts';
import type { PushCurve } from './push-curve.ts';
import { PushRegion } from './push-region.ts';
import type { RoundingCheck } from './rounding-check.ts';

/** If more sets of keys than this are strong enough for a move, it is left in doubt. */
const MOST_KEY_SETS = 1500;

interface KeySet {
  readonly keys: Command;
  readonly wishspeed: number;
  readonly step: number;
  curve?: PushCurve;
}

/** For free air under one plain law, where a push depends on nothing but its keys and yaw, and a weaker one reaches less. */
export class Appeal {
  private readonly problem: Problem;
  private readonly cell: Cell;
  private readonly roundingCheck: RoundingCheck;
  /** The strongest first. */
  private readonly sets: KeySet[];

  constructor(problem: Problem, cell: Cell, roundingCheck: RoundingCheck, steps: KeySteps) {
    const rested = createPlayer(problem.game, { ...problem.start, velocity: [0, 0, 0] });
    const player = createPlayer(problem.game);
    this.problem = problem;
    this.cell = cell;
    this.roundingCheck = roundingCheck;
    this.sets = everyKeySet(problem.msec, steps)
      .map((keys) => {
        copyPlayer(player, rested);
        step(player, keys, problem.world);
        return { keys, wishspeed: player.push.wishspeed, step: player.push.step };
      })
      .sort((a, b) => b.wishspeed - a.wishspeed);
  }

  /** Offers the pushes of each set of keys that may reach the cell, until one is taken. Says whether it offered all. */
  offer(takes: (curve: PushCurve) => boolean): boolean {
    const { problem, cell, roundingCheck } = this;
    for (const set of this.sets.slice(0, MOST_KEY_SETS)) {
      const region = new PushRegion(problem, plainPush(set.wishspeed, set.step), cell, roundingCheck);
      region.begin();
      if (!region.reaches()) return true;
      set.curve ??= curveOfKeys(problem, set.keys, 0, cell);
      if (takes(set.curve)) break;
    }
    return false;
  }
}
