import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import Plot from 'uplot';
import { colours, seriesStroke } from 'wishdir/report';
import { watchSize } from '../../ui/figure.tsx';
import { LETTERS } from './setup.ts';
import 'uplot/dist/uPlot.min.css';

export interface Lines {
  readonly caption: string;
  readonly xLabel: string;
  readonly xs: readonly number[];
  /** For each entry, a value for each x. */
  readonly ys: readonly (readonly (number | null)[])[];
}

interface ChartProps extends Lines {
  readonly digits: number;
  readonly dots?: boolean;
  /** Whatever is lower is cut off. */
  readonly floor?: number;
  /** x rises to the left. */
  readonly mirrored?: boolean;
  /** The x under the pointer, as it moves. */
  readonly onPoint?: (x: number | undefined) => void;
}

const AXIS: Plot.Axis = {
  stroke: colours.muted,
  font: '12px system-ui, sans-serif',
  labelFont: '12px system-ui, sans-serif',
  grid: { stroke: `${colours.rule}99`, width: 1 },
  ticks: { show: false },
  values: (_, values) => values.map((value) => Number(value.toPrecision(12))),
};

/** Lines that give their values under the pointer. A drag zooms in, and a double click out. */
export function Chart(props: ChartProps): JSX.Element {
  const { caption, xLabel, xs, ys, digits, dots = false, mirrored, onPoint } = props;
  const area = useRef<HTMLDivElement>(null);
  const legend = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot | null>(null);
  const floor = useRef(0);
  floor.current = props.floor ?? Number.NEGATIVE_INFINITY;
  const count = ys.length;

  useEffect(() => {
    const shown = (places: number) => (_: Plot, value: number | null) => value?.toFixed(places) ?? '–';
    const lines = LETTERS.slice(0, count).map((letter, index): Plot.Series => {
      const { colour, dash } = seriesStroke(index);
      return {
        label: letter.toUpperCase(),
        stroke: colour,
        width: 2,
        dash: dash?.split(' ').map((length) => Number(length) * devicePixelRatio),
        points: { show: dots, fill: colour },
        value: shown(digits),
      };
    });
    const range: Plot.Range.Function = (_, min, max) =>
      min === null ? [0, 1] : Plot.rangeNum(Math.max(min, floor.current), max, 0.1, true);
    const options: Plot.Options = {
      width: 0,
      height: 0,
      scales: { x: { time: false, dir: mirrored ? -1 : 1 }, y: { range } },
      axes: [
        { ...AXIS, label: xLabel, size: 26, labelSize: 18 },
        { ...AXIS, size: 52 },
      ],
      series: [{ label: 'at', value: shown(2) }, ...lines],
      legend: { mount: (_, table) => legend.current?.replaceChildren(table) },
      cursor: { y: false },
      hooks: { setCursor: [({ cursor, data }) => onPoint?.(data[0]?.[cursor.idx ?? -1])] },
    };
    const made = new Plot(options, [], area.current as HTMLElement);
    plot.current = made;
    const unwatch = watchSize(area.current as Element, ([width, height]) => made.setSize({ width, height }));
    return () => {
      unwatch();
      made.destroy();
    };
  }, [count, xLabel, digits, dots, mirrored, onPoint]);
  useEffect(() => plot.current?.setData([xs, ...ys] as Plot.AlignedData), [xs, ys]);

  return (
    <figure class="figure chart">
      <figcaption>{caption}</figcaption>
      <div ref={area} role="img" aria-label={caption} />
      <div ref={legend} />
    </figure>
  );
}
