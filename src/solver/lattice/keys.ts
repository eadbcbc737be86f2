import type { Command } from '../../movement/command.ts';
import { type KeySteps, type PushLaw, pushLaw } from '../../movement/limits.ts';
import { D, W, WD } from '../../strafe/steering.ts';
import type { Problem } from '../straight/problem.ts';
import type { Cell } from './cell.ts';
import type { Grid } from './grid.ts';
import { PushCurve, YAW_STEPS } from './push-curve.ts';

/** A velocity against the wish that friction does not stop. */
const BACKWARDS = -1000;

/** Every set of keys worth trying, those of a keyboard first. The other directions differ only by a turn of the view. */
export function likelyKeys({ medium }: Problem, pushes: readonly PushLaw[], { run }: KeySteps): Command[] {
  const held =
    medium === 'air' ? [{}, { jump: true }, { walk: true }, { jump: true, walk: true }] : [{}, { walk: true }];
  const eased = Array.from({ length: run - 1 }, (_, less) => (run - 1 - less) / run);
  return [
    ...held.flatMap((buttons) => [WD, D, W].map((keys) => ({ ...keys, ...buttons }))),
    ...pushes.flatMap((law) => law.strongest?.keys ?? []),
    // One key eased off turns the wish by a part of a step of yaw, and both eased off weaken it.
    ...eased.flatMap((key) => [
      { forward: 1, right: key },
      { forward: 1, right: -key },
      { forward: key, right: key },
      { forward: 0, right: key },
    ]),
  ];
}

export interface KeySet {
  readonly keys: Command;
  readonly law: PushLaw;
  curve?: PushCurve;
}

/**
 * All keys that differ in the air, but for quarter turns, with the strongest first. Crouch weakens a push as jump
 * does, and walk alone as easing off.
 */
export function allKeys({ msec, tickFrom }: Problem, steps: KeySteps): KeySet[] {
  const sets: KeySet[] = [];
  for (const buttons of [{}, { jump: true }, { jump: true, walk: true }]) {
    const unit = buttons.walk ? steps.walk : steps.run;
    for (let forward = 1; forward <= unit; forward++) {
      for (let right = 1 - forward; right <= forward; right++) {
        const keys = { msec, forward: forward / unit, right: right / unit, jump: false, walk: false, ...buttons };
        const { wishspeed, step } = tickFrom(0, 0, keys).push;
        sets.push({ keys, law: pushLaw(wishspeed, step) });
      }
    }
  }
  return sets.sort((a, b) => b.law.wishspeed - a.law.wishspeed);
}

/** The four ways to point one wish: the keys a quarter turn on, and the view a quarter turn back. */
export function sameWishes(keys: Command, yawIndex: number): Command[] {
  let { forward = 0, right = 0 } = keys;
  return [0, 1, 2, 3].map((quarters) => {
    const yaw = ((((yawIndex + (quarters * YAW_STEPS) / 4) << 16) >> 16) * 360) / YAW_STEPS;
    const command = { ...keys, forward, right, yaw };
    [forward, right] = [0 - right, forward];
    return command;
  });
}

/** Reads the game's own numbers from a push under these keys from rest, and from one that brakes. */
export function curveOfKeys({ msec, tickFrom }: Problem, keys: Command, cell: Cell, turn = 0): PushCurve {
  const { wishspeed, step, wishdir } = tickFrom(0, 0, { ...keys, msec }).push;
  const [wishX, wishY] = wishdir;
  const braking = tickFrom(BACKWARDS * wishX, BACKWARDS * wishY, { ...keys, msec }).push;
  const law = { wishspeed, step, brakeWishspeed: braking.wishspeed, brakeStep: braking.step, turn };
  return new PushCurve(law, keys, cell, wishX, wishY);
}

/** Whether a push in the air that ends within float32 error of a cell's side really lands in the cell. */
export type RoundingCheck = (cell: Cell, keys: Command, yawIndex: number) => boolean;

/** Asks the real `step`, at a pitch of 0. Each mirror image and each way to press a wish rounds a little differently. */
export function checkByStep({ msec, tickFrom }: Problem, grid: Grid): RoundingCheck {
  return (cell, keys, yawIndex) => {
    for (let image = 0; image < grid.images; image++) {
      let [yaw, right] = [yawIndex, keys.right ?? 0];
      if (image & 4) [yaw, right] = [YAW_STEPS / 4 - yaw, -right];
      if (image & 2) [yaw, right] = [YAW_STEPS / 2 - yaw, -right];
      if (image & 1) [yaw, right] = [-yaw, -right];
      const [x, y] = image & 4 ? [cell.fromY, cell.fromX] : [cell.fromX, cell.fromY];
      grid.mirror(cell.x, cell.y, image);
      for (const command of sameWishes({ ...keys, msec, right }, yaw)) {
        const { velocity } = tickFrom(image & 2 ? -x : x, image & 1 ? -y : y, command);
        if (velocity[0] === grid.x && velocity[1] === grid.y) return true;
      }
    }
    return false;
  };
}
