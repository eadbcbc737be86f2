import { roundedUp } from '../../../report/numbers.ts';
import { type GapAnswer, solveGap } from '../../../solver/jump/gap.ts';
import { paint, warn } from '../../terminal.ts';
import { coversRows, listRows, noBoundRow, prepare, present, type Row, searchOptions } from './answer.ts';
import { describeLimits, type JumpOptions, jumpRows, limitsOf } from './longjump.ts';

interface Options extends JumpOptions {
  readonly width?: number;
  readonly height?: number;
}

const STYLES = { possible: 'green', impossible: 'red', unknown: 'bold' } as const;

export async function gap(options: Options): Promise<void> {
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
