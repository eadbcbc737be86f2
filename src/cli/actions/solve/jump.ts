import { count, roundedUp } from '../../../report/numbers.ts';
import { type GapAnswer, type GapOptions, solveGap } from '../../../solver/jump/gap.ts';
import type { JumpLimits } from '../../../solver/jump/limits.ts';
import { solveLongJump } from '../../../solver/jump/longjump.ts';
import type { JumpFigures } from '../../../solver/jump/perform.ts';
import type { SolveOptions } from '../../solve-commands.ts';
import { paint, warn } from '../../terminal.ts';
import { answerRows, coversRows, listRows, noBoundRow, prepare, present, type Row, searchOptions } from './answer.ts';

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

function jumpRows({ takeoff, runup, pre, max, strafes, turn, airTicks }: JumpFigures): Row[] {
  const strafing = `${count(strafes, 'strafe')}, turning up to ${Math.round(turn)}°/s`;
  return [
    ['run-up', `${runup.toFixed(1)} units in ${count(takeoff, 'tick')}, to ${pre.toFixed(2)} units/s`],
    ['flight', `${count(airTicks, 'tick')}, to ${max.toFixed(2)} units/s; ${strafing}`],
  ];
}

const STYLES = { possible: 'green', impossible: 'red', unknown: 'bold' } as const;

export async function gap(options: SolveOptions & GapOptions): Promise<void> {
  const { width, height = 0 } = options;
  const { game, inputs } = await prepare(options);
  const limits = limitsOf(options);
  const { run, ...answer } = await solveGap(game, { width, height, ...limits, ...searchOptions(options) });
  if (run === undefined && (options.out ?? options.csv) !== undefined) warn('no run crosses it, so none was written');

  const level = height === 0 ? 'level' : `${Math.abs(height)} ${height > 0 ? 'up' : 'down'}`;
  const asked = width === undefined ? 'the widest gap' : `a gap of ${width} units`;
  const rows: Row[] = [
    ['verdict', `${paint(STYLES[answer.verdict], answer.verdict)}${reasonOf(answer)}`],
    ...listRows('note', answer.caveats),
    ...(answer.jump === undefined ? [] : jumpRows(answer.jump)),
    ...widthRows(answer),
  ];
  const title = [asked, level, ...describeLimits(limits)].join(', ');
  await present({ game, inputs, run, title, rows, json: { ...answer, optimal: false, limits } }, options);
}

function reasonOf({ verdict, tooHigh, bound }: GapAnswer): string {
  if (verdict === 'impossible') return ` with one jump from a standstill: it is too ${tooHigh ? 'high' : 'wide'}`;
  if (verdict === 'possible') return '';
  return `: the search found no way across, but ${bound === null ? 'nothing rules one out' : 'the bound leaves room for one'}`;
}

function widthRows({ value, bound, tooHigh, covers }: GapAnswer): Row[] {
  if (tooHigh) return coversRows(covers);
  const widest: Row = [
    'widest',
    value === null ? 'the search found no jump that gets that high' : `${value.toFixed(2)} units crossed`,
  ];
  if (bound === null) return [widest, noBoundRow(covers)];
  return [widest, ['bound', `${roundedUp(bound, 2)} units`], ...coversRows(covers)];
}
