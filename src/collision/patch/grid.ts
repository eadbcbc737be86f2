import { tooLarge } from '../../check.ts';
import { length, subtract, type Vec3, vec3 } from '../../math/vec3.ts';
import { NEAR } from './plane.ts';

const f = Math.fround;

/** A curve is halved until it strays less than this from a straight line. */
const FLAT_ENOUGH = 16;

/** Quake 3's own limit. */
const MAX_GRID_SIDE = 129;

type Column = readonly Vec3[];

/** The coarse mesh that a player touches in place of a curved surface. */
export interface Grid {
  /** Indexed by `i`, then `j`. */
  readonly points: readonly Column[];
  /** Whether the two ends meet along that index, as they do round a pipe. */
  readonly wrapsI: boolean;
  readonly wrapsJ: boolean;
}

/** Control points come in rows of `width`. The grid's `i` runs across the rows, since Quake 3 leaves it transposed. */
export function subdivide(controls: readonly Vec3[], width: number): Grid {
  const rows = Array.from({ length: controls.length / width }, (_, row) =>
    controls.slice(row * width, (row + 1) * width),
  );
  const columns = transpose(rows);
  const turned = transpose(refine(columns));
  return { points: refine(turned), wrapsI: wraps(turned), wrapsJ: wraps(columns) };
}

function transpose(columns: readonly Column[]): Column[] {
  return columns[0].map((_, row) => columns.map((column) => column[row]));
}

function wraps(columns: readonly Column[]): boolean {
  return coincide(columns[0], columns[columns.length - 1]);
}

function coincide(a: Column, b: Column): boolean {
  return a.every((point, row) => point.every((value, axis) => Math.abs(f(value - b[row][axis])) <= NEAR));
}

/** Turns columns of control points into columns on the curve, without repeats. */
function refine(controls: readonly Column[]): Column[] {
  const columns = [controls[0]];
  const follow = (a: Column, b: Column, c: Column): void => {
    const left = halfway(a, b);
    const right = halfway(b, c);
    const middle = halfway(left, right);
    if (strays(middle, halfway(a, c))) {
      follow(a, left, middle);
      follow(middle, right, c);
    } else if (!coincide(columns[columns.length - 1], c) && columns.push(c) > MAX_GRID_SIDE) {
      tooLarge(`it curves so far that it needs over ${MAX_GRID_SIDE} points a side`);
    }
  };
  for (let at = 0; at + 2 < controls.length; at += 2) follow(controls[at], controls[at + 1], controls[at + 2]);
  return columns;
}

function halfway(a: Column, b: Column): Column {
  return a.map((p, row) => vec3(f(p[0] + b[row][0]) / 2, f(p[1] + b[row][1]) / 2, f(p[2] + b[row][2]) / 2));
}

function strays(curve: Column, line: Column): boolean {
  const gap = vec3();
  return curve.some((point, row) => {
    subtract(gap, point, line[row]);
    return length(gap).value >= FLAT_ENOUGH;
  });
}
