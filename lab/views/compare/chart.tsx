import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { fixed, seriesStroke, trimmed } from 'wishdir/report';
import { Dot, Graph, Line, type Point, type Span, useFrame } from '../../ui/figure.tsx';
import { LETTERS } from './setup.ts';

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
  /** Is given the x under the pointer. */
  readonly pointed?: Signal<number | undefined>;
}

/** The share of the lines' height that is left free above and below them. */
const HEADROOM = 0.06;
const LINE_HEIGHT = 15;

/** Lines that give their values under the pointer. A drag zooms in, and a double click out. */
export function Chart(props: ChartProps): JSX.Element {
  const { caption, xLabel, xs, ys, dots, mirrored, floor = Number.NEGATIVE_INFINITY } = props;
  const [zoom, setZoom] = useState<Span>();
  const clip = useId();
  const [first, last] = [xs[0], xs[xs.length - 1]];
  useLayoutEffect(() => setZoom(undefined), [first, last]);
  const [from, to] = zoom ?? [first, last];
  const lines = ys.map((values) =>
    values.flatMap((y, at): Point[] => (y === null || xs[at] < from || xs[at] > to ? [] : [[xs[at], y]])),
  );
  const x: Span = mirrored ? [to, from] : [from, to];
  const y = spanOf(lines.flat(), floor);
  return (
    <Graph caption={caption} x={x} y={y} xLabel={xLabel}>
      <clipPath id={clip}>
        <Box x={x} y={y} />
      </clipPath>
      <g clip-path={`url(#${clip})`}>
        {lines.map((points, at) => (
          <Line key={LETTERS[at]} points={points} width={2} {...seriesStroke(at)} />
        ))}
      </g>
      {dots &&
        lines.map((points, at) =>
          points.map((point) => <Dot key={`${at} ${point[0]}`} at={point} radius={3} {...seriesStroke(at)} />),
        )}
      <Cursor {...props} x={x} y={y} onZoom={setZoom} />
    </Graph>
  );
}

function spanOf(points: readonly Point[], floor: number): Span {
  if (points.length === 0) return [0, 1];
  const heights = points.map(([, y]) => Math.max(y, floor));
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const room = HEADROOM * (high - low) || 1;
  return [low - room, high + room];
}

function Box({ x, y, ...attributes }: { x: Span; y: Span } & Omit<JSX.IntrinsicElements['rect'], 'x' | 'y'>) {
  const { place } = useFrame();
  const [[a, bottom], [b, top]] = [place([x[0], y[0]]), place([x[1], y[1]])];
  return <rect x={Math.min(a, b)} y={top} width={Math.abs(b - a)} height={Math.max(0, bottom - top)} {...attributes} />;
}

/** It holds the pointer's state, so that a move of the pointer does not draw the lines again. */
function Cursor(props: ChartProps & { x: Span; y: Span; onZoom: (span?: Span) => void }): JSX.Element {
  const { xs, ys, x, y, digits, onZoom } = props;
  const { size, place, locate } = useFrame();
  const own = useSignal<number | undefined>(undefined);
  const pointed = props.pointed ?? own;
  const [dragFrom, setDragFrom] = useState<number>();
  const at = pointed.value;

  const follow = ({ clientX, currentTarget }: PointerEvent): number => {
    const { left } = ((currentTarget as SVGElement).ownerSVGElement as SVGElement).getBoundingClientRect();
    const [wanted] = locate([clientX - left, 0]);
    pointed.value = xs.reduce((best, next) => (Math.abs(next - wanted) < Math.abs(best - wanted) ? next : best));
    return pointed.value;
  };
  const release = (event: PointerEvent): void => {
    const dragTo = follow(event);
    // A click that slips by a pixel or two is no drag.
    const isDrag = dragFrom !== undefined && Math.abs(place([dragTo, 0])[0] - place([dragFrom, 0])[0]) > 4;
    if (isDrag) onZoom([Math.min(dragFrom, dragTo), Math.max(dragFrom, dragTo)]);
    setDragFrom(undefined);
  };
  const leave = (): void => {
    pointed.value = undefined;
    setDragFrom(undefined);
  };

  const [across, top] = place([at ?? 0, y[1]]);
  const side = across > size[0] / 2 ? -1 : 1;
  return (
    <g class="cursor">
      {at !== undefined && dragFrom !== undefined && <Box class="dragged" x={[dragFrom, at]} y={y} />}
      {at !== undefined && (
        <g transform={`translate(${across} ${top})`} text-anchor={side > 0 ? 'start' : 'end'}>
          <line y2={place([at, y[0]])[1] - top} />
          {[
            `at ${trimmed(at, 2)}`,
            ...ys.map((line, n) => `${LETTERS[n].toUpperCase()} ${fixed(line[xs.indexOf(at)], digits)}`),
          ].map((text, row) => (
            <text key={row} x={8 * side} y={LINE_HEIGHT * (row + 1)}>
              {text}
            </text>
          ))}
        </g>
      )}
      <Box
        class="catcher"
        x={x}
        y={y}
        onPointerMove={follow}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragFrom(follow(event));
        }}
        onPointerUp={release}
        onPointerLeave={leave}
        onDblClick={() => onZoom()}
      />
    </g>
  );
}
