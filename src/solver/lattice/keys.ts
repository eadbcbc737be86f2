import { createPlayer } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Command } from '../../movement/command.ts';
import type { KeySteps, PushLaw } from '../../movement/limits.ts';
import type { Push } from '../../movement/push.ts';
import type { Problem } from '../straight/problem.ts';
import type { Cell } from './cell.ts';
import { PushCurve, YAW_STEPS } from './push-curve.ts';

/** A velocity against the wish that friction does not stop. */
const BACKWARDS = -1000;

/** Every set of keys worth trying, those of a keyboard first. The other directions differ only by a turn of the view. */
export function keySets({ medium }: Problem, pushes: readonly PushLaw[], { run }: KeySteps): Command[] {
  const keyboard = [
    { forward: 1, right: 1 },
    { forward: 0, right: 1 },
    { forward: 1, right: 0 },
  ];
  const held =
    medium === 'air' ? [{}, { jump: true }, { walk: true }, { jump: true, walk: true }] : [{}, { walk: true }];
  const eased = Array.from({ length: run - 1 }, (_, less) => (run - 1 - less) / run);
  return [
    ...held.flatMap((buttons) => keyboard.map((keys) => ({ ...keys, ...buttons }))),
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

/** All keys that differ in the air, but for quarter turns. Crouch weakens a push as jump does, and walk alone as easing off. */
export function everyKeySet(msec: number, steps: KeySteps): Command[] {
  const sets: Command[] = [];
  for (const [unit, jump, walk] of [
    [steps.run, false, false],
    [steps.run, true, false],
    [steps.walk, true, true],
  ] as const) {
    for (let forward = 1; forward <= unit; forward++) {
      for (let right = 1 - forward; right <= forward; right++) {
        sets.push({ msec, forward: forward / unit, right: right / unit, jump, walk });
      }
    }
  }
  return sets;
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

/** From the game's own account of a push under these keys from rest, and of one that brakes. */
export function curveOfKeys({ game, start, msec, world }: Problem, keys: Command, turn: number, cell: Cell): PushCurve {
  const pushFrom = (x: number, y: number): Push => {
    const player = createPlayer(game, { ...start, velocity: [x, y, 0] });
    step(player, { ...keys, msec }, world);
    return player.push;
  };
  const plain = pushFrom(0, 0);
  const [wishX, wishY] = plain.wishdir;
  const braking = pushFrom(BACKWARDS * wishX, BACKWARDS * wishY);
  const law = {
    wishspeed: plain.wishspeed,
    step: plain.step,
    brakeWishspeed: braking.wishspeed,
    brakeStep: braking.step,
    turn,
  };
  return new PushCurve(law, keys, cell, wishX, wishY);
}
