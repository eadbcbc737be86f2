import { describe, expect, test } from 'vitest';
import { brushCollider } from '../../src/collision/brush/collider.ts';
import { packSolids, Shape } from '../../src/collision/brush/solids.ts';
import { Contents } from '../../src/collision/contents.ts';
import {
  boxPlanes,
  builtInWorld,
  configure,
  createPlayer,
  csgo,
  hull,
  kztimer,
  meshWorld,
  simplekz,
  source,
  step,
} from '../../src/index.ts';
import { newTrace } from '../support/trace.js';
import { block, empty, fall, flat, hold, onFloor, REST, runner } from './play.js';

const family = [source, csgo, simplekz, kztimer];
const course = builtInWorld('course');

describe('ladders', () => {
  const tower = onFloor(block([32, -512, 0], [64, 512, 400], { contents: 'ladder' }));
  const climber = (game) => hold(createPlayer(game, { origin: [15, 0, 100] }), { forward: 1 }, 1, tower);
  const climb = (game, command) => [...hold(climber(game), command, 1, tower).velocity];
  const near = (...parts) => parts.map((part) => expect.closeTo(part, 1));

  test('pushing into one climbs at 200, and letting go of the keys hangs still', () => {
    expect(climb(simplekz, { forward: 1 })).toEqual(near(0, 0, 200));
    const player = climber(simplekz);
    const z = player.origin[2];
    expect(hold(player, {}, 100, tower).origin[2]).toBeCloseTo(z, 3);
  });

  test('a ladder may be made of triangles', () => {
    const mesh = meshWorld({
      positions: [32, -512, 0, 32, 512, 0, 32, 0, 999],
      contents: 'ladder',
      spawns: tower.spawns,
    });
    const player = hold(createPlayer(simplekz, { origin: [15, 0, 100] }), { forward: 1 }, 10, mesh);
    expect([...player.velocity]).toEqual(near(0, 0, 200));
  });

  test('looking up with two keys climbs at almost 400, and looking down descends', () => {
    expect(climb(simplekz, { forward: 1, right: 1, pitch: -89, yaw: 90 })[2]).toBeCloseTo(399.97, 1);
    expect(climb(simplekz, { forward: 1, pitch: 89 })[2]).toBeCloseTo(-196.48, 1);
  });

  test('CS:GO damps sideways motion while the climber faces the ladder, and the SDK does not', () => {
    expect(climb(simplekz, { forward: 1, yaw: 30 })).toEqual(near(0, 20, 173.2));
    expect(climb(simplekz, { forward: 1, yaw: 60 })).toEqual(near(0, 173.2, 100));
    expect(climb(source, { forward: 1, yaw: 30 })).toEqual(near(0, 100, 173.2));
  });

  test('sv_ladder_scale_speed, ducking and walking slow the climb', () => {
    expect(climb(csgo, { forward: 1 })[2]).toBeCloseTo(156, 2);
    expect(climb(simplekz, { forward: 1, walk: true })[2]).toBeCloseTo(68, 2);
  });

  test('jump leaves at 270, in CS:GO only from 0.2 seconds after the grab', () => {
    expect(climb(source, { jump: true })[0]).toBe(-270);
    const player = hold(climber(simplekz), { jump: true }, 25, tower);
    expect(player.velocity[0]).toBeCloseTo(0, 5);
    expect(hold(player, { jump: true }, 1, tower).velocity[0]).toBe(-270);
  });

  test.each(family)('$name runs up to one, climbs it and steps off the top', (game) => {
    const player = runner(game);
    for (let tick = 0; tick < 1000 && player.origin[0] < 20; tick++) step(player, { forward: 1 }, tower);
    fall(player, {}, tower);
    expect(player.origin[2]).toBeGreaterThan(400);
  });

  test.each(family)('$name walks away from the foot of one', (game) => {
    const player = hold(createPlayer(game, { origin: [15, 0, 20] }), { forward: 1, pitch: 70 }, 60, tower);
    expect(hold(player, { forward: -1 }, 60, tower).origin[0]).toBeLessThan(-30);
    expect(player.onGround).toBe(true);
  });
});

test.each([
  ['a player', source.standingHull, 100 + REST, 28 - REST],
  ['a ray', hull([0, 0, 0], [0, 0, 0]), 100 + REST, 100 - REST],
])('a patch stops %s from both sides', (_, box, above, below) => {
  const borders = boxPlanes([-64, -64, 0], [64, 64, 0]).slice(0, 4);
  const planes = [[0, 0, 1, 100], ...borders, [0, 0, -1, -100]];
  const bounds = [-65, -65, 99, 65, 65, 101];
  const trace = newTrace(source, {
    collider: brushCollider(
      packSolids([{ shape: Shape.facet, contents: Contents.solid, bounds, planes, surfaces: [] }]),
    ),
  });
  trace.hull = box;
  trace.between([0, 0, 256], [0, 0, 0]);
  expect(trace.position[2]).toBeCloseTo(above, 3);
  trace.between([0, 0, 0], [0, 0, 256]);
  expect(trace.position[2]).toBeCloseTo(below, 3);
});

describe.each(family)('$name', (game) => {
  test('a water jump carries a swimmer onto the bank', () => {
    const bank = block([64, -256, 0], [2048, 256, 140]);
    const pool = onFloor(block([-256, -256, 0], [64, 256, 128], { contents: 'water' }), bank);
    const player = hold(createPlayer(game, { origin: [30, 0, 80] }), { forward: 1 }, 1, pool);
    expect(player.hidden.waterJumpTimer).toBe(2000);
    expect(player.push.met[2]).toBeCloseTo(256 * (1 - (game.settings.sv_friction * game.tickMsec) / 1000), 2);
    expect(hold(player, {}, 1, pool).velocity[0]).toBe(50);
    fall(player, { forward: 1 }, pool);
    expect([player.origin[2] > 140, player.waterLevel, player.hidden.waterJumpTimer]).toEqual([true, 0, 0]);
  });

  test('a held jump hops again only with sv_autobunnyhopping', () => {
    const hopsAgain = (hopper) => {
      const player = hold(runner(hopper), { jump: true }, 1);
      fall(player, { jump: true });
      return hold(player, { jump: true }, 1).events;
    };
    expect(hopsAgain(game).jumped).toBe(false);
    expect(hopsAgain(configure(game, { sv_autobunnyhopping: 1 }))).toMatchObject({ jumped: true, perfect: true });
  });

  test('a start that is only `crouched` is fully ducked, and stays so', () => {
    const player = createPlayer(game, { origin: [0, 0, 500], crouched: true });
    const { eyeHeight } = player;
    expect(eyeHeight).toBeLessThan(50);
    expect(hold(player, { crouch: true }, 1)).toMatchObject({ crouched: true, eyeHeight, hull: game.crouchedHull });
    expect(player.origin[2]).toBeLessThan(500);
  });

  test('`push` accounts for the change of velocity in the air', () => {
    const player = hold(createPlayer(game, { velocity: [400, 0, 0] }), { right: -1, yaw: 2 }, 1, empty);
    const { wishdir, wishspeed, step: most, met } = player.push;
    const added = Math.min(most, wishspeed - met[0] * wishdir[0] - met[1] * wishdir[1]);
    expect(wishspeed).toBe(30);
    for (const axis of [0, 1]) expect(player.velocity[axis]).toBeCloseTo(met[axis] + added * wishdir[axis], 3);
  });

  test('events tell stairs from walls, and how hard a landing was', () => {
    const bump = (y) =>
      hold(
        createPlayer(game, { origin: [239, y, REST], velocity: [250, 0, 0], onGround: true }),
        { forward: 1 },
        1,
        course,
      ).events;
    expect(bump(0)).toMatchObject({ stepped: expect.closeTo(16, 3), hitWall: false });
    expect(bump(480)).toMatchObject({ stepped: 0, hitWall: true });
    const player = hold(createPlayer(game, { origin: [0, 0, 3], velocity: [0, 0, -400] }), {}, 1, flat);
    expect(player.events).toMatchObject({ landed: true, landingSpeed: 400 });
  });

  test('nothing passes a thin wall at full speed and the longest tick', () => {
    const walled = onFloor(block([100, -512, 0], [100.01, 512, 4096]));
    const player = createPlayer(game, { origin: [0, 0, 2000], velocity: [3500, 0, 0] });
    const msec = game === source || game === csgo ? 1000 : game.tickMsec;
    expect(hold(player, { msec, forward: 1 }, 20, walled).origin[0]).toBeCloseTo(84 - REST, 1);
  });

  test('slides along a wall of triangles, on a floor of them, as on brushes', () => {
    const positions = [-999, -999, 0, 64, -999, 0, 64, 999, 0, -999, 999, 0, 64, -999, 200, 64, 999, 200];
    const mesh = meshWorld({ positions, indices: [0, 1, 2, 0, 2, 3, 1, 4, 5, 1, 5, 2] });
    const brushes = onFloor(block([64, -999, 0], [128, 999, 200]));
    const run = (world) => hold(runner(game), (tick) => ({ forward: 1, yaw: 40, jump: tick === 60 }), 100, world);
    expect([...run(mesh).origin]).toEqual([...run(brushes).origin].map((part) => expect.closeTo(part, 1)));
  });

  test('text for a speed is refused', () => {
    expect(() => configure(game, { sv_maxspeed: 'fast' })).toThrow(/sv_maxspeed must be a number/);
  });
});
