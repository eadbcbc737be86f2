import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { seriesStroke } from 'wishdir/report';
import type { TrackPoint, Trial } from 'wishdir/strafe';
import { Dot, Graph, Line, type Point } from '../../ui/figure.tsx';
import { Chart, type Lines } from './chart.tsx';
import { useAnswers } from './queue.ts';
import { type Column, Results } from './results.tsx';
import { LETTERS, type Setup } from './setup.ts';

const SAMPLES = 1000;
const NO_GRIP = 'the keys cannot move a player on this ground with these settings';
const LEAST_REACH = 20;
const MOST_STRETCH = 12;

const COLUMNS: readonly Column<Trial>[] = [
  ['Final speed', 1, ({ speed }) => speed],
  ['Top speed', 1, ({ topSpeed }) => topSpeed],
  ['Run-up', 1, ({ startSpeed }) => startSpeed],
  ['Last hop', 1, ({ hopSpeed }) => hopSpeed],
  ['Jumps', 0, ({ jumps }) => jumps],
  ['Distance', 0, ({ distance }) => distance],
];

/** The nearest point of a track. They are evenly spaced in time, but for the last. */
function pointAt({ track, seconds: end }: Trial, seconds: number): TrackPoint {
  return track[seconds >= end ? track.length - 1 : Math.min(track.length - 1, Math.round(seconds / track[1].seconds))];
}

export function Race({ setup: { entries, seconds, slick } }: { setup: Setup }): JSX.Element {
  const { answers, pending } = useAnswers(
    'race',
    entries.map((entry) => ({ entry, seconds, slick })),
  );
  const trials = answers.map(({ drawn }) => drawn);
  const time = useSignal<number | undefined>(undefined);
  const xs = Array.from({ length: SAMPLES + 1 }, (_, at) => (seconds * at) / SAMPLES);
  const lines = (caption: string, of: keyof TrackPoint): Lines => ({
    caption,
    xLabel: 'seconds',
    xs,
    ys: trials.map((trial) => xs.map((x) => (trial ? pointAt(trial, x)[of] : null))),
  });
  const [speeds, along, across] = [lines('Speed, units/s', 'speed'), lines('x', 'x'), lines('y', 'y')];
  const paths = trials.map((trial) => trial?.track.map(({ x, y }): Point => [x, y]) ?? []);
  const farthest = (of: (point: Point) => number): number => Math.max(LEAST_REACH, ...paths.flat().map(of));
  const [back, far] = [-farthest(([x]) => -x), farthest(([x]) => x)];
  const wide = Math.max(far / MOST_STRETCH, 1.1 * farthest(([, y]) => Math.abs(y)));
  return (
    <Results
      name="race"
      entries={entries}
      rows={answers.map((answer) => (answer.value?.topSpeed === 0 ? { failure: NO_GRIP } : answer))}
      columns={COLUMNS}
      pending={pending}
      plotted={[speeds, along, across]}
      note="Bots race from a standing start. Run-up is the best speed before the first jump, and last hop the speed at the last take-off. Point at the plot to read it, and drag to zoom."
    >
      <Chart {...speeds} digits={0} pointed={time} />
      <Graph caption="Path from above, stretched sideways" x={[back, far]} y={[-wide, wide]} xLabel="units">
        {paths.map((points, at) => (
          <Line key={LETTERS[at]} points={points} width={2} {...seriesStroke(at)} />
        ))}
        <BotPositions trials={trials} time={time} />
      </Graph>
    </Results>
  );
}

/** Where each bot is at the moment that is pointed at, or else at the end. */
function BotPositions(props: {
  trials: readonly (Trial | undefined)[];
  time: Signal<number | undefined>;
}): JSX.Element {
  const dots = props.trials.map((trial, at) => {
    if (trial === undefined) return null;
    const { x, y } = pointAt(trial, props.time.value ?? trial.seconds);
    return <Dot key={LETTERS[at]} at={[x, y]} colour={seriesStroke(at).colour} />;
  });
  return <g>{dots}</g>;
}
