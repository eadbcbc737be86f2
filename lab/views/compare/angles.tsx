import type { JSX } from 'preact';
import { Chart, type Lines } from './chart.tsx';
import { useAnswers } from './queue.ts';
import { type Column, Results } from './results.tsx';
import type { Setup } from './setup.ts';
import type { Gains } from './work.ts';

const WIDEST = 100;
const STEPS_A_DEGREE = 4;
const ANGLES = Array.from({ length: 2 * WIDEST * STEPS_A_DEGREE + 1 }, (_, at) => at / STEPS_A_DEGREE - WIDEST);

const COLUMNS: readonly Column<Gains>[] = [
  ['Wish speed', 1, ({ wishspeed }) => wishspeed],
  ['Push a tick', 2, ({ step }) => step],
  ['Best angle', 1, ({ best }) => Math.abs(best.wishAngle)],
  ['Gain a tick', 2, ({ best }) => best.gain],
  ['Gain a second', 0, ({ best, msec }) => (1000 * best.gain) / msec],
];

export function Angles({ setup: { entries, speed, heading, grounded, slick } }: { setup: Setup }): JSX.Element {
  const jobs = entries.map((entry) => ({ entry, speed, heading, grounded, slick, wishAngles: ANGLES }));
  const { answers, pending } = useAnswers('angles', jobs);
  const lines: Lines = {
    caption: 'Gain, units/s a second',
    xLabel: 'wish angle, degrees to the left',
    xs: ANGLES,
    ys: answers.map(({ drawn }) => ANGLES.map((_, at) => (drawn ? (1000 * drawn.gains[at]) / drawn.msec : null))),
  };
  const gains = lines.ys.flat().map((gain) => gain ?? 0);
  const top = Math.max(...gains);
  return (
    <Results
      name="angles"
      entries={entries}
      rows={answers}
      columns={COLUMNS}
      pending={pending}
      plotted={[lines]}
      note="One tick with the keys that the technique holds on each side, scaled to a second since the games' ticks differ. Steps are snap zones, and move with the heading. A human hand makes no difference here."
    >
      {/* Some games brake a hundred times as hard as they gain, which would flatten the rest. */}
      <Chart {...lines} digits={0} mirrored floor={top > 0 && !grounded ? -top / 2 : undefined} />
    </Results>
  );
}
