import { count } from '../../../report/numbers.ts';
import type { JumpLimits } from '../../../solver/jump/limits.ts';
import { solveLongJump } from '../../../solver/jump/longjump.ts';
import type { JumpFigures } from '../../../solver/jump/perform.ts';
import type { SolveOptions } from '../../commands/solve/options.ts';
import { answerRows, listRows, prepare, present, type Row, searchOptions } from './answer.ts';

export interface JumpOptions extends SolveOptions, JumpLimits {}

export async function longJump(options: JumpOptions): Promise<void> {
  const { game, inputs } = await prepare(options);
  const limits = limitsOf(options);
  const { run, ...answer } = await solveLongJump(game, { ...limits, ...searchOptions(options) });
  const [distance, ...bound] = answerRows('distance', 'units', answer);
  const title = ['long jump', ...describeLimits(limits)].join(', ');
  const rows = [distance, ...jumpRows(answer.jump), ...bound, ...listRows('note', answer.caveats)];
  await present({ game, inputs, run, title, rows, json: { limits, ...answer } }, options);
}

export function limitsOf({ runup, strafes, maxTurn }: JumpLimits): JumpLimits {
  return { runup, strafes, maxTurn };
}

export function describeLimits({ runup, strafes, maxTurn }: JumpLimits): string[] {
  return [
    ...(runup === undefined ? [] : [`a run-up of at most ${runup} units`]),
    ...(strafes === undefined ? [] : [`at most ${count(strafes, 'strafe')}`]),
    ...(maxTurn === undefined ? [] : [`turning at most ${maxTurn}°/s`]),
  ];
}

export function jumpRows({ takeoff, runup, pre, max, strafes, turn, airTicks }: JumpFigures): Row[] {
  const strafing = `${count(strafes, 'strafe')}, turning up to ${Math.round(turn)}°/s`;
  return [
    ['run-up', `${runup.toFixed(1)} units in ${count(takeoff, 'tick')}, to ${pre.toFixed(2)} units/s`],
    ['flight', `${count(airTicks, 'tick')}, to ${max.toFixed(2)} units/s; ${strafing}`],
  ];
}
