// SVG figures that are laid out in pixels, so that their text is as legible on a phone as on a wide screen.

import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import './figure.css';

export type Point = readonly [x: number, y: number];
export type Span = readonly [from: number, to: number];

/** Between a figure's own units and its pixels. */
export interface Frame {
  readonly size: Point;
  readonly place: (point: Point) => Point;
  readonly locate: (pixel: Point) => Point;
}

const FrameContext = createContext<Frame>(undefined as never);
export const useFrame = (): Frame => useContext(FrameContext);

export function Figure(props: { caption: string; fit: (size: Point) => Frame; children: ComponentChildren }) {
  const area = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Point>();
  useLayoutEffect(() => {
    const element = area.current as Element;
    const measure = (): void => setSize([element.clientWidth, element.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <figure class="figure">
      <figcaption>{props.caption}</figcaption>
      <div ref={area}>
        <svg aria-label={props.caption}>
          {size && <FrameContext.Provider value={props.fit(size)}>{props.children}</FrameContext.Provider>}
        </svg>
      </div>
    </figure>
  );
}

const MARGIN = { left: 52, right: 22, top: 14, bottom: 44 };

interface Axes {
  readonly x: Span;
  readonly y: Span;
  readonly xLabel: string;
}

/** A figure with axes. The caption is the label of the y axis. */
export function Graph(props: Axes & { caption: string; children: ComponentChildren }): JSX.Element {
  const { x, y } = props;
  const fit = (size: Point): Frame => {
    const floor = size[1] - MARGIN.bottom;
    const across = (size[0] - MARGIN.left - MARGIN.right) / (x[1] - x[0]);
    const up = (floor - MARGIN.top) / (y[1] - y[0]);
    return {
      size,
      place: (point) => [MARGIN.left + (point[0] - x[0]) * across, floor - (point[1] - y[0]) * up],
      locate: (pixel) => [x[0] + (pixel[0] - MARGIN.left) / across, y[0] + (floor - pixel[1]) / up],
    };
  };
  return (
    <Figure caption={props.caption} fit={fit}>
      <Rulers x={x} y={y} xLabel={props.xLabel} />
      {props.children}
    </Figure>
  );
}

function Rulers({ x, y, xLabel }: Axes): JSX.Element {
  const { size, place } = useFrame();
  const [left, floor] = place([x[0], y[0]]);
  const [right, top] = place([x[1], y[1]]);
  return (
    <g class="rulers">
      {ticks(x, size[0] / 65).map((value) => (
        <g key={value} transform={`translate(${place([value, 0])[0]})`}>
          <line y1={top} y2={floor} />
          <text y={floor + 18} text-anchor="middle">
            {value}
          </text>
        </g>
      ))}
      {ticks(y, size[1] / 55).map((value) => (
        <g key={value} transform={`translate(0 ${place([0, value])[1]})`}>
          <line x1={left} x2={right} class={value === 0 ? 'zero' : undefined} />
          <text x={left - 8} y="4" text-anchor="end">
            {value}
          </text>
        </g>
      ))}
      <text x={(left + right) / 2} y={floor + 37} text-anchor="middle">
        {xLabel}
      </text>
    </g>
  );
}

/** Round values for an axis: about `most` of them, or fewer. */
function ticks(span: Span, most: number): number[] {
  const [from, to] = [Math.min(...span), Math.max(...span)];
  const least = (to - from) / Math.max(2, most);
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(from / gap);
  const length = Math.floor(to / gap + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * gap).toPrecision(12)));
}

export interface Pen {
  readonly colour: string;
  readonly dash?: string;
  readonly width?: number;
}

export function Line({ points, colour, dash, width = 2.5, fill }: Pen & { points: readonly Point[]; fill?: boolean }) {
  const { place } = useFrame();
  return (
    <polyline
      points={points.map(place).join(' ')}
      stroke={colour}
      stroke-width={width}
      stroke-dasharray={dash}
      fill={fill ? colour : 'none'}
      fill-opacity="0.13"
    />
  );
}

export function Dot({ at, colour, radius = 5 }: { at: Point; colour: string; radius?: number }): JSX.Element {
  const [x, y] = useFrame().place(at);
  return <circle cx={x} cy={y} r={radius} fill={colour} />;
}
