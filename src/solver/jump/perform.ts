// A plan is searched in free air. Here it is played on a real world, and only that counts.

import { measureJump } from '../../analysis/jump-meter.ts';
import { builtInWorld } from '../../collision/built-in.ts';
import type { World } from '../../collision/world.ts';
import { createPlayer, restingHeight } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Game } from '../../movement/game.ts';
import type { Run } from '../../run/run.ts';
import { wrapDegrees } from '../../strafe/aim.ts';
import { playOut } from '../answer.ts';
import type { Plan } from './plan.ts';

/** How long after the end of its plan a jump may take to land. */
const SETTLING_MSEC = 1000;

/** What a player would want to know of a jump. Speeds are horizontal. */
export interface JumpFigures {
  /** The index in `run.commands` of the one that jumps. */
  readonly takeoff: number;
  /** The path on the ground before it, in units. */
  readonly runup: number;
  /** The speed at take-off, and the highest in the air. */
  readonly pre: number;
  readonly max: number;
  /** As GOKZ counts them. */
  readonly strafes: number;
  /** The fastest turn of the view in the whole run, in degrees a second. */
  readonly turn: number;
  /** From the jump to the landing, both included. */
  readonly airTicks: number;
}

export interface Jump {
  readonly run: Run;
  readonly figures: JumpFigures;
  /** From the take-off to the point of landing. */
  readonly distance: number;
}

/** Plays a plan so that it takes off at (`x`, 0), up to its first landing. It gives nothing if there is none. */
export function perform(game: Game, plan: Plan, x: number, world: World, about: string): Jump | undefined {
  const { takeoff, prelude = [] } = plan;
  const onFlat = createPlayer(game);
  const floor = builtInWorld('flat');
  for (const command of plan.commands.slice(0, takeoff)) step(onFlat, command, floor);
  const origin = [x - onFlat.origin[0], 0 - onFlat.origin[1], restingHeight(game)].map(Math.fround);
  const start = { origin, velocity: [0, 0, 0], onGround: true };

  const coast = { ...plan.commands.at(-1), forward: 0, right: 0, jump: false };
  const settling = Array.from({ length: SETTLING_MSEC / game.tickMsec + 1 }, () => coast);
  const player = createPlayer(game, start);
  for (const command of prelude) step(player, command, world);
  const jump = measureJump(player, world, [...plan.commands, ...settling]);
  if (jump?.takeoff !== takeoff) return undefined;

  const { commands, runup, takeoffSpeed: pre, topSpeed: max, strafes, distance } = jump;
  const yaws = commands.map(({ yaw }) => yaw as number);
  const turn =
    (Math.max(0, ...yaws.slice(1).map((yaw, at) => Math.abs(wrapDegrees(yaw - yaws[at])))) * 1000) / game.tickMsec;
  return {
    run: playOut({ game, world, start, about }, [...prelude, ...commands]),
    figures: { takeoff: prelude.length + takeoff, runup, pre, max, strafes, turn, airTicks: commands.length - takeoff },
    distance,
  };
}
