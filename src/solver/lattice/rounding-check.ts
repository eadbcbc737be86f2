import { copyPlayer, createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Command } from '../../movement/command.ts';
import type { Player } from '../../movement/player.ts';
import type { Problem } from '../straight/problem.ts';
import type { Cell } from './cell.ts';
import type { Grid } from './grid.ts';
import { sameWishes } from './keys.ts';
import { YAW_STEPS } from './push-curve.ts';

/** Settles through the real `step` whether a push in the air that grazes a cell lands in it. */
export class RoundingCheck {
  private readonly problem: Problem;
  private readonly grid: Grid;
  private readonly rested: Player;
  private readonly scratch: Player;

  constructor(problem: Problem, grid: Grid) {
    this.problem = problem;
    this.grid = grid;
    this.rested = createPlayer(problem.game, problem.start);
    this.scratch = createPlayer(problem.game);
  }

  /** Each mirror image, and each way to press the same wish, rounds a little differently. One hit is enough. */
  allows(cell: Cell, keys: Command, yawIndex: number): boolean {
    const { grid, scratch } = this;
    const { msec, world } = this.problem;
    for (let image = 0; image < grid.images; image++) {
      let [yaw, right] = [yawIndex, keys.right ?? 0];
      if (image & 4) [yaw, right] = [YAW_STEPS / 4 - yaw, -right];
      if (image & 2) [yaw, right] = [YAW_STEPS / 2 - yaw, -right];
      if (image & 1) [yaw, right] = [-yaw, -right];
      for (const command of sameWishes({ ...keys, msec, right }, yaw)) {
        copyPlayer(scratch, this.rested);
        const [x, y] = image & 4 ? [cell.fromY, cell.fromX] : [cell.fromX, cell.fromY];
        scratch.velocity.set([image & 2 ? -x : x, image & 1 ? -y : y]);
        step(scratch, command, world);
        grid.mirror(cell.x, cell.y, image);
        if (scratch.velocity[0] === grid.x && scratch.velocity[1] === grid.y) return true;
      }
    }
    return false;
  }
}
