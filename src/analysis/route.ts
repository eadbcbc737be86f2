import { usageCheck } from '../check.ts';
import type { Analysis } from './coach.ts';

/** Two runs at one place. Times count from each one's start. */
export interface RoutePoint {
  /** Units along the first run's path. */
  readonly distance: number;
  readonly timeMs: readonly [number, number];
  readonly speed: readonly [number, number];
  /** How much later the second run got here; negative if it was ahead. */
  readonly behindMs: number;
}

/** An equal share of the route. */
export interface Section {
  readonly from: number;
  readonly to: number;
  /** The time that each run took for it, and their average speeds. */
  readonly timeMs: readonly [number, number];
  readonly speed: readonly [number, number];
  /** When the first run entered it. */
  readonly startMs: number;
}

export interface Comparison {
  readonly points: readonly RoutePoint[];
  readonly sections: readonly Section[];
  /** The average distance between the two paths. Past some hundreds of units, they are not the same route. */
  readonly separation: number;
}

/** Each path is cut down to this many places, and every pair of those is looked at. */
const PLACES = 600;
const SECTIONS = 8;

interface Place {
  readonly position: readonly number[];
  readonly distance: number;
  readonly timeMs: number;
  readonly speed: number;
}

/** Compares two runs of one map by place, not by time. Both need their `track`. */
export function compareRuns(first: Analysis, second: Analysis): Comparison {
  const [a, b] = [placesOf(first), placesOf(second)];
  const matches = align(a, b);
  let separation = 0;
  const points = a.map((place, at): RoutePoint => {
    // Both timers start and stop at one line, however the paths cross it.
    const pinned = first.timed && second.timed && (at === 0 || at === a.length - 1);
    const other = pinned ? b[at === 0 ? 0 : b.length - 1] : nearest(place, b, matches[at]);
    separation += apart(place, other) / a.length;
    const { distance, timeMs, speed } = place;
    return { distance, timeMs: [timeMs, other.timeMs], speed: [speed, other.speed], behindMs: other.timeMs - timeMs };
  });
  return { points, sections: Array.from({ length: SECTIONS }, (_, n) => sectionOf(points, n)), separation };
}

/** Evenly spaced along the timed stretch. A teleport adds no distance. */
function placesOf({ track, timed }: Analysis): Place[] {
  const { fromMs = 0, toMs = Number.POSITIVE_INFINITY } = timed ?? {};
  const path: Place[] = [];
  for (const { x, y, z, timeMs, speed, broken } of track) {
    if (timeMs < fromMs || timeMs > toMs) continue;
    const last = path.at(-1);
    const moved = last === undefined || broken ? 0 : Math.hypot(x - last.position[0], y - last.position[1]);
    path.push({ position: [x, y, z], distance: (last?.distance ?? 0) + moved, timeMs: timeMs - fromMs, speed });
  }
  const length = path.at(-1)?.distance ?? 0;
  if (length === 0) usageCheck.refuse('to be compared, both runs must move, and be analysed with { track: true }');
  let at = 1;
  return Array.from({ length: PLACES + 1 }, (_, n) => {
    if (n === 0 || n === PLACES) return path[n === 0 ? 0 : path.length - 1];
    const distance = (n * length) / PLACES;
    while (path[at].distance < distance) at++;
    const [from, to] = [path[at - 1], path[at]];
    return between(from, to, (distance - from.distance) / (to.distance - from.distance));
  });
}

/**
 * For each place of `a`, its nearest in `b`, among those that the cheapest pairing in order gives it.
 * Keeping the order tells apart two passes over one spot.
 */
function align(a: readonly Place[], b: readonly Place[]): number[] {
  const width = b.length + 1;
  const cost = new Float64Array((a.length + 1) * width).fill(Number.POSITIVE_INFINITY);
  cost[0] = 0;
  for (let i = 0; i < a.length; i++) {
    for (let j = 0, at = i * width; j < b.length; j++, at++) {
      cost[at + width + 1] = apart(a[i], b[j]) + Math.min(cost[at], cost[at + 1], cost[at + width]);
    }
  }
  const matches: number[] = [];
  for (let i = a.length - 1, j = b.length - 1; i >= 0 && j >= 0; ) {
    if (matches[i] === undefined || apart(a[i], b[j]) < apart(a[i], b[matches[i]])) matches[i] = j;
    const at = i * width + j;
    const least = Math.min(cost[at], cost[at + 1], cost[at + width]);
    if (cost[at] === least || cost[at + 1] === least) i--;
    if (cost[at] === least || cost[at + 1] !== least) j--;
  }
  return matches;
}

/** The point beside `place` on the two segments around `path[at]`, seen from above. */
function nearest(place: Place, path: readonly Place[], at: number): Place {
  const [x, y] = place.position;
  const candidates = [path[at - 1], path[at + 1]]
    .filter((to) => to !== undefined)
    .map((to) => {
      const [fromX, fromY] = path[at].position;
      const [dx, dy] = [to.position[0] - fromX, to.position[1] - fromY];
      const share = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy) || 0;
      return between(path[at], to, Math.max(0, Math.min(1, share)));
    });
  const off = ({ position }: Place): number => Math.hypot(position[0] - x, position[1] - y);
  return candidates.reduce((best, candidate) => (off(candidate) < off(best) ? candidate : best));
}

function between(from: Place, to: Place, share: number): Place {
  const mix = (a: number, b: number): number => a + share * (b - a);
  return {
    position: from.position.map((value, axis) => mix(value, to.position[axis])),
    distance: mix(from.distance, to.distance),
    timeMs: mix(from.timeMs, to.timeMs),
    speed: mix(from.speed, to.speed),
  };
}

function apart({ position: a }: Place, { position: b }: Place): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

function sectionOf(points: readonly RoutePoint[], number: number): Section {
  const own = points.slice((number * PLACES) / SECTIONS, ((number + 1) * PLACES) / SECTIONS + 1);
  const [from, to] = [own[0], own[own.length - 1]];
  const both = (of: (run: number) => number): [number, number] => [of(0), of(1)];
  const timeMs = both((run) => to.timeMs[run] - from.timeMs[run]);
  const speed = both((run) => own.reduce((sum, point) => sum + point.speed[run], 0) / own.length);
  return { from: from.distance, to: to.distance, startMs: from.timeMs[0], timeMs, speed };
}
