import type { JSX } from 'preact';
import { sweepLengths } from 'wishdir/strafe';
import { Chart, type Lines } from './chart.tsx';
import { useAnswers } from './queue.ts';
import { type Column, Results } from './results.tsx';
import { type Entry, labelOf, type Setup } from './setup.ts';
import type { Work } from './work.ts';

const ALIKE = 0.995;

type Sample = ReturnType<Work['sweep']> & { readonly msec: number };
type Measure = 'speed' | 'height';

const bestOf = (samples: readonly Sample[], of: Measure): Sample => samples.reduce((a, b) => (b[of] > a[of] ? b : a));

/** Null if the frame rate makes no difference worth naming. */
function bestRate(samples: readonly Sample[], of: Measure): number | null {
  const best = bestOf(samples, of);
  return samples.every((sample) => sample[of] >= ALIKE * best[of]) ? null : 1000 / best.msec;
}

const COLUMNS: readonly Column<readonly Sample[]>[] = [
  ['Best final speed', 1, (samples) => bestOf(samples, 'speed').speed],
  ['Fastest at fps', 0, (samples) => bestRate(samples, 'speed')],
  ['Highest jump', 2, (samples) => bestOf(samples, 'height').height],
  ['Highest at fps', 0, (samples) => bestRate(samples, 'height')],
];

/** The sweep sets the frame length, so an entry's own is not named. */
const sweptLabel = ({ changes: { msec: _, ...changes }, ...entry }: Entry): string =>
  labelOf({ ...entry, changes }, true);

export function Sweep({ setup: { entries, seconds, slick } }: { setup: Setup }): JSX.Element {
  const jobs = entries.flatMap((entry) =>
    sweepLengths.map((msec) => ({ entry: { ...entry, changes: { ...entry.changes, msec } }, seconds, slick })),
  );
  const { answers, pending } = useAnswers('sweep', jobs);
  const byEntry = entries.map((_, at) => answers.slice(at * sweepLengths.length, (at + 1) * sweepLengths.length));
  const rows = byEntry.map((own) => {
    // The best of some frame lengths is not the best of all.
    if (own.some(({ value, failure }) => value === undefined && failure === undefined)) return {};
    const samples = own.flatMap(({ value }, at) => (value ? [{ ...value, msec: sweepLengths[at] }] : []));
    return samples.length > 0 ? { value: samples } : { failure: own[0].failure };
  });
  const lines = (caption: string, of: Measure): Lines => ({
    caption,
    xLabel: 'ms a frame (4 is 250 fps, 8 is 125, 16 is 62.5)',
    xs: sweepLengths,
    ys: byEntry.map((own) => own.map(({ drawn }) => drawn?.[of] ?? null)),
  });
  const [speeds, heights] = [
    lines(`Speed after ${seconds} s, units/s`, 'speed'),
    lines('Jump height, units', 'height'),
  ];
  return (
    <Results
      name="sweep"
      entries={entries}
      rows={rows}
      label={sweptLabel}
      columns={COLUMNS}
      pending={pending}
      plotted={[speeds, heights]}
      note="The same race and a standing jump at each frame length, whatever an entry's own msec. Games that round the velocity do so once a frame, so their physics change with the frame rate."
    >
      <Chart {...speeds} digits={0} dots />
      <Chart {...heights} digits={2} dots />
    </Results>
  );
}
