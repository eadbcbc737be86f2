import { cross, dot, normalize, subtract, type Vec3, vec3 } from '../../math/vec3.ts';
import { boundsOf } from '../box-index.ts';
import { boxPlanes } from '../brush/brush-world.ts';
import type { Plane } from '../brush/solids.ts';
import { cut, HUGE, type Outline, reachesBehind, wholePlane } from './outline.ts';
import { type Border, heightOver, match, NEAR, NORMAL_TOLERANCE, negate, outwards } from './plane.ts';
import type { SharedPlanes } from './shared-planes.ts';

/** Quake 3 has room for this many, and goes without the rest, even the back. */
const MAX_BORDERS = 26;

/** An edge or a cross product shorter than this gives no bevel. */
const SHORTEST = 0.5;

const BACKWARD_AXES = [vec3(-1, 0, 0), vec3(0, -1, 0), vec3(0, 0, -1)];

const IN_FRONT = 1;
const BEHIND = 2;

/** A flat piece of a patch. */
export interface Facet {
  readonly surface: Plane;
  /** Its edges, its bevels, and last its back. */
  readonly borders: readonly Border[];
}

/** The facet that `edges` fence in on a surface, or null if it is too thin, open or lacks a plane. */
export function makeFacet(
  planes: SharedPlanes,
  surface: Plane | null,
  edges: readonly (Plane | null)[],
  corners: readonly Vec3[],
): Facet | null {
  if (surface === null) return null;
  const borders: Border[] = [];
  let outline = wholePlane(surface);
  for (const edge of edges) {
    const border = edge && turnAway(edge, corners);
    if (border === null) return null;
    borders.push(border);
    outline = cut(outline, outwards(border));
  }
  const bounds = boundsOf(outline);
  const spans = [0, 1, 2].map((axis) => Math.fround(bounds[3 + axis] - bounds[axis]));
  if (outline.length === 0 || spans.some((span) => span > HUGE)) return null;

  const isNew = (bevel: Plane): boolean =>
    borders.length < MAX_BORDERS &&
    match(surface, bevel) === 0 &&
    borders.every((border) => match(border.plane, bevel) === 0);
  for (const side of boxPlanes(bounds, bounds.slice(3))) {
    const bevel: Plane = [side[0], side[1], side[2], side[3]];
    if (isNew(bevel)) borders.push(planes.matching(bevel));
  }
  for (const bevel of edgeBevels(outline)) {
    if (!isNew(bevel)) continue;
    const border = planes.matching(bevel);
    if (reachesBehind(outline, outwards(border))) borders.push(border);
  }
  if (borders.length < MAX_BORDERS) borders.push({ plane: surface, flipped: true });
  return { surface, borders };
}

/** Makes a plane face away from the corners. It is no border if they all lie on it. */
function turnAway(plane: Plane, corners: readonly Vec3[]): Border | null {
  const sides = sidesOf(plane, corners);
  return sides === 0 ? null : { plane, flipped: sides === IN_FRONT };
}

/** The sides of a plane that have points clear of it, as bits. */
function sidesOf(plane: Plane, points: readonly Vec3[]): number {
  let sides = 0;
  for (let at = 0; at < points.length; at++) {
    const height = heightOver(plane, points[at]);
    if (height > NEAR) sides |= IN_FRONT;
    else if (height < -NEAR) sides |= BEHIND;
  }
  return sides;
}

/** The planes along each slanted edge and an axis that have the outline behind them. They keep a box off the edge. */
function edgeBevels(outline: Outline): Plane[] {
  const bevels: Plane[] = [];
  const edge = vec3();
  const normal = vec3();
  for (let at = 0; at < outline.length; at++) {
    subtract(edge, outline[at], outline[(at + 1) % outline.length]);
    if (normalize(edge).value < SHORTEST) continue;
    if (1 - Math.max(Math.abs(edge[0]), Math.abs(edge[1]), Math.abs(edge[2])) < NORMAL_TOLERANCE) continue;
    for (const axis of BACKWARD_AXES) {
      cross(normal, edge, axis);
      if (normalize(normal).value < SHORTEST) continue;
      const bevel: Plane = [normal[0], normal[1], normal[2], dot(outline[at], normal).value];
      // The opposite axis gives the same plane turned round, so one pass serves both.
      const sides = sidesOf(bevel, outline);
      if (!(sides & IN_FRONT)) bevels.push(bevel);
      if (!(sides & BEHIND)) bevels.push(negate(bevel));
    }
  }
  return bevels;
}
