// The view from above, and what is drawn on it.

import type { ComponentChildren, JSX } from 'preact';
import { Dot, Figure, type Frame, Line, type Pen, type Point, type Span, useFrame } from '../../ui/figure.tsx';
import { angleOf, clamp, lengthOf, minus, ORIGIN, plus, polar, projection, range, times } from './vectors.ts';

/** Okabe and Ito's lighter hues. A thing keeps its colour from lesson to lesson. */
export const tones = {
  velocity: '#f3f5f8',
  wish: '#f0e442',
  gain: '#56b4e9',
  loss: '#e69f00',
  shadow: '#e39ac4',
  faint: '#8791a5',
} as const;

/** Pixels kept free round the edge, for handles and labels. */
const PADDING = 26;

/** Shows at least the given spans: `ahead` is up, and `across` runs to the right. */
export function TopView(props: {
  caption: string;
  ahead: Span;
  across: Span;
  grid?: number;
  children: ComponentChildren;
}): JSX.Element {
  const [back, front] = props.ahead;
  const [near, far] = props.across;
  const fit = (size: Point): Frame => {
    const scale = Math.min((size[0] - 2 * PADDING) / (far - near), (size[1] - 2 * PADDING) / (front - back));
    const [left, top] = [(size[0] - scale * (near + far)) / 2, (size[1] + scale * (front + back)) / 2];
    return {
      size,
      place: ([x, y]) => [left - y * scale, top - x * scale],
      locate: ([across, down]) => [(top - down) / scale, (left - across) / scale],
    };
  };
  return (
    <Figure caption={props.caption} fit={fit}>
      <Grid gap={props.grid ?? 100} />
      {props.children}
    </Figure>
  );
}

function Grid({ gap }: { gap: number }): JSX.Element {
  const { size, place, locate } = useFrame();
  const [near, far] = [locate(size), locate(ORIGIN)];
  const lines = (axis: 0 | 1): number[] =>
    range(Math.ceil(near[axis] / gap), Math.floor(far[axis] / gap)).map((count) => count * gap);
  const across = lines(0).map((x) => `M0 ${place([x, 0])[1]}H${size[0]}`);
  const along = lines(1).map((y) => `M${place([0, y])[0]} 0V${size[1]}`);
  return <path class="grid" d={[...across, ...along].join('')} />;
}

const LETTER_WIDTH = 8.8;

/** Text beside a point, moved off it in a direction (0 is up, 90 left) and kept inside the figure. */
export function Label(props: { at: Point; towards?: number; gap?: number; colour: string; text: string }): JSX.Element {
  const { size, place } = useFrame();
  const [x, y] = place(props.at);
  const [up, left] = polar(props.towards ?? 0, 1);
  const { gap = 8 } = props;
  const half = (props.text.length * LETTER_WIDTH) / 2;
  const across = clamp(x - left * gap - clamp(2 * left, -1, 1) * half, half + 4, size[0] - half - 4);
  return (
    <text class="label" x={across} y={clamp(y - up * (gap + 8) + 5, 14, size[1] - 4)} fill={props.colour}>
      {props.text}
    </text>
  );
}

const HEAD_LENGTH = 15;
/** Clears a handle at the tip. */
const TIP_GAP = 20;

export function Arrow(
  props: Pen & { from?: Point; to: Point; label?: string; labelAt?: 'tip' | 'left' | 'right' },
): JSX.Element {
  const { from = ORIGIN, to, colour, dash, width = 4, label, labelAt = 'tip' } = props;
  const { place } = useFrame();
  const shaft = minus(place(to), place(from));
  const length = lengthOf(shaft);
  const head = Math.min(HEAD_LENGTH, length);
  const heading = angleOf(minus(to, from));
  return (
    <>
      <g transform={`translate(${place(from)}) rotate(${angleOf(shaft)})`}>
        <line x2={length - 0.8 * head} stroke={colour} stroke-width={width} stroke-dasharray={dash} />
        <path d={`M${length} 0l${-head} ${head / 2.2}v${-head / 1.1}z`} fill={colour} />
      </g>
      {label && labelAt === 'tip' && <Label at={to} towards={heading} gap={TIP_GAP} colour={colour} text={label} />}
      {label && labelAt !== 'tip' && (
        <Label
          at={plus(from, times(minus(to, from), 0.6))}
          towards={heading + (labelAt === 'left' ? 90 : -90)}
          colour={colour}
          text={label}
        />
      )}
    </>
  );
}

export function Arc({ from = -180, to = 180, radius, ...pen }: Pen & { from?: number; to?: number; radius: number }) {
  const points = range(from, to, (to - from) / Math.ceil(Math.abs(to - from) / 3 + 1) || 1);
  return <Line points={points.map((angle) => polar(angle, radius))} width={1.5} {...pen} />;
}

/** The player's eyes: a wedge that opens where they look. */
export function ViewCone({ yaw, reach }: { yaw: number; reach: number }): JSX.Element {
  const rim = range(yaw - 14, yaw + 14, 4).map((angle) => polar(angle, reach));
  return <Line points={[ORIGIN, ...rim, ORIGIN]} colour={tones.faint} width={1} fill />;
}

/** The projection of a velocity on a direction, and the bar across that direction at which the push stops. */
export function Shadow(props: { velocity: Point; angle: number; limit?: number; reach: number }): JSX.Element {
  const { velocity, angle, limit, reach } = props;
  const foot = polar(angle, projection(velocity, angle));
  const bar = (side: number): Point => plus(polar(angle, limit ?? 0), polar(angle + 90, (side * reach) / 9));
  return (
    <>
      <Line points={[polar(angle, -reach), ORIGIN]} colour={tones.faint} width={1} dash="2 5" />
      <Line points={[ORIGIN, velocity, foot]} colour={tones.shadow} width={0} fill />
      <Line points={[velocity, foot]} colour={tones.shadow} width={1.5} dash="5 5" />
      <Line points={[ORIGIN, foot]} colour={tones.shadow} width={10} />
      {limit !== undefined && <Line points={[bar(-1), bar(1)]} colour={tones.wish} width={4} />}
      <Arrow to={polar(angle, reach)} colour={tones.wish} width={2} />
      <Dot at={ORIGIN} colour={tones.velocity} radius={6} />
    </>
  );
}
