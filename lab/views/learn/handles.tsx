// What the reader drags, by mouse, touch or arrow keys.

import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { fixed } from 'wishdir/report';
import { wrapDegrees } from 'wishdir/strafe';
import { type Point, type Span, useFrame } from '../../ui/figure.tsx';
import { tones } from './top-view.tsx';
import { angleOf, clamp, lengthOf, minus, ORIGIN, plus, polar, times } from './vectors.ts';

/** Up and left, as on a top view. */
const NUDGES: Readonly<Record<string, Point | undefined>> = {
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
  ArrowLeft: [0, 1],
  ArrowRight: [0, -1],
};
const WITH_SHIFT = 10;

/** Whether a handle is being dragged, or moved by a key that is still down. */
export const isHeld = signal(false);

function release(): void {
  isHeld.value = false;
}

interface HandleLook {
  readonly label: string;
  /** That of the wish by default. */
  readonly colour?: string;
}

function Handle(
  props: HandleLook & {
    at: Point;
    value: number;
    span: Span;
    onDrag: (to: Point) => void;
    onNudge: (by: Point) => void;
  },
): JSX.Element {
  const { place, locate } = useFrame();
  /** From the pointer to the handle when it was taken, which holds even if the page reflows meanwhile. */
  const offset = useRef(ORIGIN);
  useLayoutEffect(() => release, []);
  return (
    <g
      class="handle"
      role="slider"
      tabindex={0}
      aria-label={props.label}
      aria-valuenow={Number(props.value.toFixed(1))}
      aria-valuemin={props.span[0]}
      aria-valuemax={props.span[1]}
      transform={`translate(${place(props.at)})`}
      style={{ color: props.colour ?? tones.wish }}
      // A finger on a handle drags it; anywhere else it scrolls the page.
      onTouchStart={(event) => event.preventDefault()}
      onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
        currentTarget.setPointerCapture(pointerId);
        isHeld.value = true;
        offset.current = minus(place(props.at), [clientX, clientY]);
      }}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (currentTarget.hasPointerCapture(pointerId)) props.onDrag(locate(plus([clientX, clientY], offset.current)));
      }}
      onKeyUp={release}
      onBlur={release}
      onKeyDown={(event) => {
        const nudge = NUDGES[event.key];
        if (nudge === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        isHeld.value = true;
        props.onNudge(times(nudge, event.shiftKey ? WITH_SHIFT : 1));
      }}
    >
      <circle r="24" class="reach" />
      <circle r="13" />
    </g>
  );
}

const VECTOR_NUDGE = 5;

/** The tip of a vector on a top view. */
export function VectorHandle(
  props: HandleLook & { from?: Point; value: Point; longest: number; onChange: (to: Point) => void },
) {
  const { from = ORIGIN, value, longest } = props;
  const set = (to: Point): void => props.onChange(times(to, Math.min(1, longest / lengthOf(to))));
  return (
    <Handle
      {...props}
      at={plus(from, value)}
      value={lengthOf(value)}
      span={[0, longest]}
      onDrag={(to) => set(minus(to, from))}
      onNudge={(by) => set(plus(value, times(by, VECTOR_NUDGE)))}
    />
  );
}

interface Scale extends HandleLook {
  readonly value: number;
  readonly step?: number;
  readonly onChange: (value: number) => void;
}

const onScale = (value: number, step: number, [min, max]: Span): number =>
  clamp(step * Math.round(value / step), min, max);

/** An angle round the origin of a top view. The left arrow key turns it left. */
export function AngleHandle(props: Scale & { radius: number; span?: Span }): JSX.Element {
  const { value, step = 1, span = [-180, 180] } = props;
  const middle = (span[0] + span[1]) / 2;
  const set = (angle: number): void => props.onChange(onScale(middle + wrapDegrees(angle - middle), step, span));
  return (
    <Handle
      {...props}
      at={polar(value, props.radius)}
      span={span}
      onDrag={(to) => set(angleOf(to))}
      onNudge={([up, left]) => set(value + (up + left) * step)}
    />
  );
}

/** Slides along a curve of a graph, at height `y`. */
export function CurveHandle(props: Scale & { y: number; span: Span }): JSX.Element {
  const { value, step = 1, span } = props;
  const set = (x: number): void => props.onChange(onScale(x, step, span));
  return (
    <Handle
      {...props}
      at={[value, props.y]}
      onDrag={([x]) => set(x)}
      onNudge={([up, left]) => set(value + (up - left) * step)}
    />
  );
}

/** An angle in words. */
export const bearing = (angle: number): string =>
  `${fixed(Math.abs(angle))}°${Math.round(angle) % 180 === 0 ? '' : angle > 0 ? ' left' : ' right'}`;
