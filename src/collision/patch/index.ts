import { tooLarge } from '../../check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { boundsOf } from '../box-index.ts';
import { type Plane, Shape, type Solid } from '../brush/solids.ts';
import { Surface } from '../contents.ts';
import { gridFacets } from './cells.ts';
import { subdivide } from './grid.ts';
import { outwards, ROUNDING_PER_UNIT } from './plane.ts';
import { SharedPlanes } from './shared-planes.ts';

/** Four times what Quake 3 allows in facets. */
const MAX_PATCH_CELLS = 4096;

/** What a point costs apart from the search for shared planes, counted in planes. */
const WORK_PER_POINT = 256;

/** A plane whose normal has this much of an axis limits a facet on that axis. */
const NEARLY_AXIAL = 0.999;
/** Such a plane's tilt is allowed for up to this far from the patch, which is more than any box reaches. */
const TILT_RANGE = 4096;
/** Covers the rounding of a sweep near the origin. */
const ROUNDING = 1 / 16;

/** A curved surface: a mesh of quadratic Bézier pieces that share their edges. */
interface Patch {
  /** In rows of `width`. Both sides have an odd number of points, at least three. */
  readonly controls: readonly Vec3[];
  readonly width: number;
  readonly contents: number;
  /** `Surface` bits. */
  readonly surface: number;
}

interface PatchSolids {
  readonly solids: readonly Solid[];
  /** In proportion to the time taken, which grows with the points times the planes that are searched for each. */
  readonly work: number;
}

/** The facets that Quake 3 collides with in place of a patch, in its order of testing. */
export function patchSolids({ controls, width, contents, surface }: Patch): PatchSolids {
  const grid = subdivide(controls, width);
  const cells = (grid.points.length - 1) * (grid.points[0].length - 1);
  if (cells > MAX_PATCH_CELLS) tooLarge(`it needs ${cells} cells; the limit is ${MAX_PATCH_CELLS}`);
  const points = grid.points.flat();
  const patchBounds = boundsOf(points).map((bound, side) => Math.fround(bound + (side < 3 ? -1 : 1)));
  const shared = new SharedPlanes();
  const solids = gridFacets(grid, shared).map(({ surface: front, borders }): Solid => {
    const planes = [front, ...borders.map(outwards)];
    const surfaces = [surface, ...borders.map(({ flipped }) => (flipped ? surface | Surface.flipped : surface))];
    return { shape: Shape.facet, contents, bounds: narrow(patchBounds, planes), planes, surfaces };
  });
  return { solids, work: (controls.length + points.length) * (WORK_PER_POINT + shared.count) };
}

/**
 * Quake 3 tests every facet of a patch whose bounds a sweep touches. Narrowing those bounds to a facet's
 * own axial planes skips only sweeps that these planes would turn away. Its outline would not do, since
 * a bevel may have been shared, and so be a little off, or left out.
 */
function narrow(patchBounds: readonly number[], planes: readonly Plane[]): number[] {
  const bounds = patchBounds.slice();
  for (let side = 0; side < planes.length; side++) {
    const plane = planes[side];
    for (let axis = 0; axis < 3; axis++) {
      if (Math.abs(plane[axis]) < NEARLY_AXIAL) continue;
      let distance = plane[3] + ROUNDING + Math.abs(plane[3]) * ROUNDING_PER_UNIT;
      for (let turn = 1; turn < 3; turn++) {
        const across = (axis + turn) % 3;
        const tilt = plane[across];
        distance -= tilt * (tilt > 0 ? patchBounds[across] - TILT_RANGE : patchBounds[3 + across] + TILT_RANGE);
      }
      if (plane[axis] > 0) bounds[3 + axis] = Math.min(bounds[3 + axis], distance / plane[axis]);
      else bounds[axis] = Math.max(bounds[axis], distance / plane[axis]);
    }
  }
  return bounds;
}
