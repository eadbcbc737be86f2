// Level vectors as the games have them: x is ahead, y is to the left, and angles are degrees to the left.

import type { Point } from '../../ui/figure.tsx';

const RADIANS = Math.PI / 180;

export const ORIGIN: Point = [0, 0];

export const polar = (angle: number, size: number): Point => [
  size * Math.cos(angle * RADIANS),
  size * Math.sin(angle * RADIANS),
];
export const lengthOf = ([x, y]: Point): number => Math.hypot(x, y);
export const angleOf = ([x, y]: Point): number => Math.atan2(y, x) / RADIANS;
export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = ([x, y]: Point, factor: number): Point => [x * factor, y * factor];
export const projection = (vector: Point, angle: number): number => polar(angleOf(vector) - angle, lengthOf(vector))[0];

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Both ends are included. */
export const range = (from: number, to: number, gap = 1): number[] =>
  Array.from({ length: Math.round((to - from) / gap) + 1 }, (_, index) => from + index * gap);
