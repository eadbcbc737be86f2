import { Lookahead } from '../../level/lookahead.ts';
import { createPlayer } from '../../level/state.ts';
import type { Command } from '../../movement/command.ts';
import type { Problem } from '../straight/problem.ts';
import type { Cell } from './cell.ts';
import type { Grid } from './grid.ts';
import { sameWishes } from './keys.ts';
import { YAW_STEPS } from './push-curve.ts';

/** Whether a push in the air that ends within float32 error of a cell's side really lands in the cell. */
export type RoundingCheck = (cell: Cell, keys: Command, yawIndex: number) => boolean;

/** Asks the real `step`, at a pitch of 0. Each mirror image and each way to press a wish rounds a little differently. */
export function checkByStep({ game, start, msec, world }: Problem, grid: Grid): RoundingCheck {
  const rested = createPlayer(game, start);
  const lookahead = new Lookahead(game);
  return (cell, keys, yawIndex) => {
    for (let image = 0; image < grid.images; image++) {
      let [yaw, right] = [yawIndex, keys.right ?? 0];
      if (image & 4) [yaw, right] = [YAW_STEPS / 4 - yaw, -right];
      if (image & 2) [yaw, right] = [YAW_STEPS / 2 - yaw, -right];
      if (image & 1) [yaw, right] = [-yaw, -right];
      const [x, y] = image & 4 ? [cell.fromY, cell.fromX] : [cell.fromX, cell.fromY];
      grid.mirror(cell.x, cell.y, image);
      for (const command of sameWishes({ ...keys, msec, right }, yaw)) {
        lookahead.load(rested).velocity.set([image & 2 ? -x : x, image & 1 ? -y : y]);
        const { velocity } = lookahead.advance(command, world);
        if (velocity[0] === grid.x && velocity[1] === grid.y) return true;
      }
    }
    return false;
  };
}
