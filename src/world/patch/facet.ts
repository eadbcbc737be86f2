import { cross, dot, normalize, subtract, type Vec3, vec3 } from '../../math/vec3.ts';
import { boxPlanes } from '../brush-world.ts';
import type { Plane } from '../builder.ts';
import { boundsOf, cut, HUGE, type Outline, reachesBehind, wholePlane } from './outline.ts';
import { type Border, heightOver, match, NEAR, NORMAL_TOLERANCE, outwards } from './plane.ts';
import type { SharedPlanes } from './shared-planes.ts';

/** Quake 3 has room for this many, and goes without the rest, even the back. */
const MAX_BORDERS = 26;

/** An edge or a cross product shorter than this gives no bevel. */
const SHORTEST = 0.5;

const AXES = [vec3(-1, 0, 0), vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 1, 0), vec3(0, 0, -1), vec3(0, 0, 1)];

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
  for (const [x, y, z, d] of boxPlanes(bounds, bounds.slice(3))) {
    const bevel: Plane = [x, y, z, d];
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
  let inFront = false;
  let behind = false;
  for (const corner of corners) {
    const height = heightOver(plane, corner);
    if (height > NEAR) inFront = true;
    if (height < -NEAR) behind = true;
  }
  return inFront || behind ? { plane, flipped: !behind } : null;
}

/** The planes along each slanted edge and an axis that have the outline behind them. They keep a box off the edge. */
function edgeBevels(outline: Outline): Plane[] {
  const bevels: Plane[] = [];
  const edge = vec3();
  const normal = vec3();
  for (let at = 0; at < outline.length; at++) {
    subtract(edge, outline[at], outline[(at + 1) % outline.length]);
    if (normalize(edge).value < SHORTEST) continue;
    if (edge.some((part) => Math.abs(Math.abs(part) - 1) < NORMAL_TOLERANCE)) continue;
    for (const axis of AXES) {
      cross(normal, edge, axis);
      if (normalize(normal).value < SHORTEST) continue;
      const bevel: Plane = [normal[0], normal[1], normal[2], dot(outline[at], normal).value];
      if (outline.every((point) => heightOver(bevel, point) <= NEAR)) bevels.push(bevel);
    }
  }
  return bevels;
}
