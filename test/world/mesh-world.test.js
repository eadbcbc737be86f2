import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { surfaceOf } from '../../src/collision/surface-names.ts';
import { metresToUnits, unitsToMetres } from '../../src/collision/units.ts';
import { createPlayer, games, meshWorld, startAt, step, vq3 } from '../../src/index.ts';
import { vec3 } from '../../src/math/vec3.ts';
import { boxTriangles, cutSheet, cuts } from '../support/meshes.js';
import { newTrace } from '../support/trace.js';

const TRIANGLE = [0, 0, 0, 100, 0, 0, 0, 100, 0];

function traceIn(world) {
  const trace = newTrace(vq3, world);
  return trace;
}

test.each([
  [{ positions: TRIANGLE, indices: [0, 1, 3] }, 'indices[2] is 3, which is out of range: there are 3 vertices'],
  [{ positions: TRIANGLE, indices: [0, -1, 2] }, 'indices[1] is -1'],
  [{ positions: TRIANGLE, indices: [0, 0.5, 2] }, 'indices[1] is 0.5'],
  [{ positions: TRIANGLE, indices: [0, 1] }, '"indices" has 2 numbers'],
  [{ positions: TRIANGLE, index: [0, 1, 2] }, 'did you mean "indices"'],
  [{ positions: TRIANGLE.with(4, Number.NaN) }, 'vertex 1: y must be a finite number'],
  [{ positions: TRIANGLE.with(8, Infinity) }, 'vertex 2: z must be a finite number'],
  [{ positions: TRIANGLE.slice(1) }, '"positions" has 8 numbers'],
  [{ positions: TRIANGLE.slice(3) }, '2 vertices without "indices"'],
  [{ positions: [] }, 'the mesh is empty'],
  [{ positions: TRIANGLE, indices: [] }, 'the mesh is empty'],
  [{ parts: [] }, 'the mesh is empty'],
  [{ positions: TRIANGLE, indices: [0, 1, 1] }, 'none of its triangles has any area'],
  [{}, '"positions" must be an array'],
  [undefined, 'a mesh world needs'],
  [{ positions: TRIANGLE, contents: 'lava' }, 'unknown contents "lava"'],
  [{ positions: TRIANGLE, spawns: [[0, 0, 0]] }, 'spawn 1: a spawn must be an object'],
  [{ parts: [{ positions: TRIANGLE }, null] }, 'part 2: "positions" must be'],
  [
    { parts: [{ name: 'sea', positions: TRIANGLE, contents: 'water' }] },
    'part 1 ("sea"): water must be a closed shape',
  ],
  [{ positions: [...TRIANGLE, ...TRIANGLE], contents: 'water' }, 'water must be a closed shape'],
])('bad mesh %# is refused with its cause', (data, cause) => {
  expect(() => meshWorld(data)).toThrow(
    expect.objectContaining({ code: 'bad-world', message: expect.stringContaining(cause) }),
  );
});

test('too many triangles are refused before any is read', () => {
  const part = { positions: TRIANGLE, indices: new Uint8Array(3_000_000) };
  expect(() => meshWorld({ parts: Array(11).fill(part) })).toThrow('11000000 triangles; the limit is 10000000');
});

test('plain and typed arrays, with or without indices, give one world, which keeps its own copy', () => {
  const positions = Float32Array.from(TRIANGLE);
  const world = meshWorld({ positions, indices: Uint16Array.of(0, 1, 2) });
  positions.fill(7);
  expect(world.collider.solids).toEqual(meshWorld({ positions: TRIANGLE }).collider.solids);
});

test('a wall that rounding has tilted is exactly upright', () => {
  const trace = traceIn(meshWorld({ positions: [50, -100, -50, 90, 100, -50, 70.001, 0, 50] }));
  trace.between(vec3(0, 0, 0), vec3(100, 0, 0));
  expect(trace.normal[0]).toBeLessThan(-0.9);
  expect(trace.normal[2]).toBe(0);
});

test('no ray slips through a seam, from either side', () => {
  const positions = cutSheet(cuts['slivers with T-junctions'], 2, [-900, -900, -450], [1800, 0, 600], [0, 1800, 300]);
  const trace = traceIn(meshWorld({ positions }));
  const vertices = fc.nat(positions.length / 3 - 1).map((vertex) => positions.slice(3 * vertex, 3 * vertex + 3));
  fc.assert(
    fc.property(vertices, fc.constantFrom(-1, 1), ([x, y, z], side) => {
      trace.between(vec3(x, y, z + 100 * side), vec3(x, y, z - 100 * side));
      expect(trace.fraction).toBeCloseTo(0.4993, 3);
      expect(trace.normal[2] * side).toBeCloseTo(0.937, 2);
    }),
    { numRuns: 300 },
  );
});

test('a fan of 100,000 triangles that share no plane builds in good time', () => {
  const rim = (at) => [5000 * Math.cos(at / 16000), 5000 * Math.sin(at / 16000), 40 * (at % 2) + (at % 7)];
  const positions = Array.from({ length: 100_000 }, (_, at) => [0, 0, 900, ...rim(at), ...rim(at + 1)]).flat();
  expect(meshWorld({ positions, spawns: [] }).collider.solidCount).toBe(100_000);
});

describe('water', () => {
  const cube = (x, z) => boxTriangles([x, 0, z], [x + 8, 8, z + 8]);
  const water = (positions) => ({ positions, contents: 'water' });
  test.each([
    ['one shape', [water(cube(0, 0))], [[0, 0]]],
    ['a two-sided shape', [water([...cube(0, 0), ...cube(0, 0)])], [[0, 0]]],
    [
      'shapes over each other',
      [water([...cube(0, 0), ...cube(0, 12)])],
      [
        [0, 0],
        [0, 12],
      ],
    ],
    [
      'parts that overlap',
      [water(cube(0, 0)), water(cube(4, 4))],
      [
        [0, 0],
        [4, 4],
      ],
    ],
  ])('fills %s', (_, parts, cubes) => {
    const trace = traceIn(meshWorld({ parts }));
    const halves = fc.integer({ min: -2, max: 22 }).map((whole) => whole + 0.5);
    fc.assert(
      fc.property(halves, halves, (x, z) => {
        const inside = cubes.some(([low, bottom]) => x > low && x < low + 8 && z > bottom && z < bottom + 8);
        // This y is on the diagonal of the top and bottom.
        expect(trace.inLiquid(vec3(x, Math.abs(x) % 8, z))).toBe(inside);
      }),
    );
  });
});

test('without spawns, every game starts on a floor with room, wherever the level is', () => {
  const room = boxTriangles([5000, 5000, 300], [5400, 5400, 500]);
  const world = meshWorld({ positions: [...room, ...boxTriangles([-30, -30, -10], [30, 30, 40])] });
  for (const game of Object.values(games)) {
    const player = createPlayer(game, startAt(game, world.spawns[0]));
    const [x] = player.origin;
    for (let tick = 0; tick < 20; tick++) step(player, { forward: 1 }, world);
    expect(player.onGround).toBe(true);
    expect(player.origin[0]).toBeGreaterThan(x + 1);
  }
});

test.each([
  [[{ name: 'Ramp_slick.001' }], { slick: true, contents: 'solid' }],
  [[{ name: 'PoolWater' }], { slick: false, contents: 'water' }],
  [[{ name: 'Waterfall rocks' }], { slick: false, contents: 'solid' }],
  [[{ name: 'LADDER2' }], { slick: false, contents: 'ladder' }],
  [[{ extras: { Slick: 1, contents: 'Ladder' } }], { slick: true, contents: 'ladder' }],
  [[{ name: 'Water tower', extras: { water: false } }, { name: 'water' }], { slick: false, contents: 'solid' }],
  [[{}, { name: 'leaves-nonsolid' }], null],
])('the labels %j mean %j', (labels, surface) => {
  expect(surfaceOf(labels)).toEqual(surface);
});

test('y-up metres become z-up inches, and come back', () => {
  expect(metresToUnits([], [0.0254, 0.0508, -0.254]).map(Math.fround)).toEqual([1, 10, 2]);
  const point = [1, 2, 3];
  expect(unitsToMetres(point, metresToUnits(point, point, 32), 32)).toEqual([1, 2, 3]);
});
