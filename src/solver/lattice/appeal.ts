// The list of moves allows a push of any strength at any angle, but keys and yaws come in steps. So a move that
// only a sliver of pushes makes may have no command at all. Trying every one finds it, or proves that there is none.

import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Command } from '../../movement/command.ts';
import { type KeySteps, plainPush } from '../../movement/limits.ts';
import type { Problem } from '../straight/problem.ts';
import type { Arc } from './arc.ts';
import type { Cell } from './cell.ts';
import { Fan } from './fan.ts';
import { arcOfKeys, everyKeySet } from './keys.ts';
import type { Referee } from './referee.ts';

/** If more sets of keys than this are strong enough for a move, it is left in doubt. */
const MOST_KEY_SETS = 1500;

interface KeySet {
  readonly keys: Command;
  readonly wishspeed: number;
  readonly step: number;
  arc?: Arc;
}

/** For free air under one plain law, where a push depends on nothing but its keys and yaw, and a weaker one reaches less. */
export class Appeal {
  private readonly problem: Problem;
  private readonly cell: Cell;
  private readonly referee: Referee;
  /** The strongest first. */
  private readonly sets: KeySet[];

  constructor(problem: Problem, cell: Cell, referee: Referee, steps: KeySteps) {
    const rested = createPlayer(problem.game, { ...problem.start, velocity: [0, 0, 0] });
    const player = createPlayer(problem.game);
    this.problem = problem;
    this.cell = cell;
    this.referee = referee;
    this.sets = everyKeySet(problem.msec, steps)
      .map((keys) => {
        copyPlayer(player, rested);
        step(player, keys, problem.world);
        return { keys, wishspeed: player.push.wishspeed, step: player.push.step };
      })
      .sort((a, b) => b.wishspeed - a.wishspeed);
  }

  /** Offers the pushes of each set of keys that may reach the cell, until one is taken. Says whether it offered all. */
  offer(takes: (arc: Arc) => boolean): boolean {
    const { problem, cell, referee } = this;
    for (const set of this.sets.slice(0, MOST_KEY_SETS)) {
      const fan = new Fan(problem, plainPush(set.wishspeed, set.step), cell, referee);
      fan.begin();
      if (!fan.reaches()) return true;
      set.arc ??= arcOfKeys(problem, set.keys, 0, cell);
      if (takes(set.arc)) break;
    }
    return false;
  }
}
