// A cell of the grid has the corners a (i, j), b (i + 1, j), c (i + 1, j + 1) and d (i, j + 1).

import { type Vec3, vec3 } from '../../math/vec3.ts';
import type { Plane } from '../brush/solids.ts';
import { type Facet, makeFacet } from './facet.ts';
import type { Grid } from './grid.ts';
import type { SharedPlanes } from './shared-planes.ts';

/** A wall's third point is this far above the surface. */
const WALL_HEIGHT = 4;

interface Cell {
  readonly corners: readonly [a: Vec3, b: Vec3, c: Vec3, d: Vec3];
  /** The planes of its two triangles; null for one without area. */
  readonly abc: Plane | null;
  readonly cda: Plane | null;
}

/** One facet for each flat cell and two for each bent one, in Quake 3's order. */
export function gridFacets({ points, wrapsI, wrapsJ }: Grid, planes: SharedPlanes): Facet[] {
  const cells = points.slice(1).map((next, i) =>
    next.slice(1).map((c, j): Cell => {
      const a = points[i][j];
      const b = next[j];
      const d = points[i][j + 1];
      return { corners: [a, b, c, d], abc: planes.through(a, b, c), cda: planes.through(c, d, a) };
    }),
  );
  const cellAt = (i: number, j: number): Cell | undefined => itemAt(itemAt(cells, i, wrapsI) ?? [], j, wrapsJ);

  const facets: (Facet | null)[] = [];
  for (let i = 0; i < cells.length; i++) {
    for (let j = 0; j < cells[i].length; j++) {
      const { corners, abc, cda } = cells[i][j];
      const [a, b, c, d] = corners;
      const wall = (own: Plane | null, p: Vec3, q: Vec3, foot: Vec3): Plane | null => {
        const surface = own ?? abc ?? cda;
        return surface && planes.through(p, q, raised(foot, surface));
      };
      // A facet ends where its neighbour's surface cuts it, and at a wall if that surface is its own.
      const ab = unlessSame(abc, cellAt(i, j - 1)?.cda) ?? wall(abc, a, b, a);
      const dc = unlessSame(cda, cellAt(i, j + 1)?.abc) ?? wall(cda, c, d, d);
      const ad = unlessSame(cda, cellAt(i - 1, j)?.abc) ?? wall(cda, d, a, a);
      const bc = unlessSame(abc, cellAt(i + 1, j)?.cda) ?? wall(abc, b, c, b);
      if (abc === cda) {
        facets.push(makeFacet(planes, abc, [ab, bc, dc, ad], corners));
      } else {
        facets.push(makeFacet(planes, abc, [ab, bc, cda ?? dc ?? wall(abc, c, a, c)], [a, b, c]));
        facets.push(makeFacet(planes, cda, [dc, ad, abc ?? ab ?? wall(cda, a, c, a)], [c, d, a]));
      }
    }
  }
  return facets.filter((facet) => facet !== null);
}

/** The item at an index that may be one past either end. */
function itemAt<Item>(items: readonly Item[], at: number, wraps: boolean): Item | undefined {
  return items[wraps ? (at + items.length) % items.length : at];
}

function unlessSame(own: Plane | null, neighbour: Plane | null | undefined): Plane | null | undefined {
  return neighbour === own ? null : neighbour;
}

function raised(point: Vec3, plane: Plane): Vec3 {
  return vec3(point[0] + WALL_HEIGHT * plane[0], point[1] + WALL_HEIGHT * plane[1], point[2] + WALL_HEIGHT * plane[2]);
}
