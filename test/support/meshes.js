// Meshes and checks that the mesh tests share.

import { seededRandom } from './random-play.js';

/** The twelve triangles of a box, as positions without indices. */
export function boxTriangles(min, max) {
  const corner = (bits) => [0, 1, 2].map((axis) => ((bits >> axis) & 1 ? max : min)[axis]);
  const sides = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  return sides.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flatMap(corner));
}

const along = (a, b, share) => a.map((value, axis) => value + share * (b[axis] - value));

/** Ways to cut the unit square into about 20,000 triangles, each three [u, v] corners. */
export const cuts = {
  'a jittered grid'(random) {
    const jitter = (step) => (step % 100 === 0 ? step : step + 0.5 * random() - 0.25) / 100;
    const grid = Array.from({ length: 101 }, (_, u) => Array.from({ length: 101 }, (_, v) => [jitter(u), jitter(v)]));
    return grid.slice(1).flatMap((row, u) =>
      row.slice(1).flatMap((far, v) => [
        [grid[u][v], row[v], far],
        [grid[u][v], far, grid[u][v + 1]],
      ]),
    );
  },
  'slivers with T-junctions'(random) {
    const triangles = [
      [
        [0, 0],
        [1, 0],
        [1, 1],
      ],
      [
        [0, 0],
        [1, 1],
        [0, 1],
      ],
    ];
    for (let next = 0; triangles.length - next < 20_000; next++) {
      const turn = Math.floor(3 * random());
      const [a, b, c] = [0, 1, 2].map((corner) => triangles[next][(corner + turn) % 3]);
      const split = along(a, b, 0.05 + 0.9 * random());
      triangles.push([a, split, c], [split, b, c]);
    }
    return triangles.slice(-20_000);
  },
};

/** Positions for a cut parallelogram, with mixed winding and some triangles doubled or flattened to a line. */
export function cutSheet(cut, seed, corner, sideU, sideV) {
  const random = seededRandom(seed);
  const place = ([u, v]) => corner.map((value, axis) => value + u * sideU[axis] + v * sideV[axis]);
  return cut(random).flatMap(([a, b, c]) => {
    const corners = random() < 0.5 ? [a, b, c] : [a, c, b];
    if (random() < 0.01) corners.push(c, b, a, a, along(a, b, 0.5), b, a, a, a);
    return corners.flatMap(place);
  });
}

/** A closed room with a rough floor and a pond, strewn with triangles that cut through each other at all angles. */
export function rubble(seed) {
  const random = seededRandom(seed);
  const around = (size) => size * (2 * random() - 1);
  const rough = ([u, v]) => [2400 * u - 1200, 2400 * v - 1200, 30 * Math.sin(40 * u) * Math.cos(31 * v) - 30];
  const shards = Array.from({ length: 600 }, () => {
    const middle = [around(900), around(900), 100 * random()];
    const clear = Math.hypot(middle[0], middle[1]) > 150;
    return clear ? [0, 1, 2].flatMap(() => middle.map((part) => part + around(70))) : [];
  });
  const floor = cuts['a jittered grid'](random).flat().flatMap(rough);
  return {
    parts: [
      { positions: [...boxTriangles([-1000, -1000, -100], [1000, 1000, 500]), ...floor, ...shards.flat()] },
      { positions: boxTriangles([100, -900, -100], [900, 0, 20]), contents: 'water' },
    ],
  };
}
