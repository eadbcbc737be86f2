import { describe, expect, test } from 'vitest';
import { darkPlacesMechanics } from '../../src/games/darkplaces/family.ts';
import { xonoticRules } from '../../src/games/darkplaces/rules.ts';
import { tune } from '../../src/games/darkplaces/variables.ts';
import { configure, meshWorld, stateOf, step, xonotic, xonoticXdf } from '../../src/index.ts';
import { defineGame } from '../../src/movement/game.ts';
import { block, empty, flat, play, REST, speedOf, worldOf } from './play.js';

describe('in the air', () => {
  const gain = (game, speed, command) =>
    (speedOf(play(game, { velocity: [speed, 0, 0] }, command, empty)) - speed) * 125;
  const best = (game, speed, keys) =>
    Math.max(...Array.from({ length: 360 }, (_, half) => gain(game, speed, { ...keys, yaw: half / 2 })));

  test.each([
    [400, 133.3, 266.7, 112.5, 16, 254.2, 110.1],
    [600, 80, 160, 67.5, 16, 167.7, 68],
    [800, 26.7, 53.3, 22.5, 16, 125.5, 55.1],
    [1000, 0, 0, 0, 16, 101.9, 37.2],
  ])('the gain per second at %d with W, W+D and D is as measured in the game', (speed, ...measured) => {
    const gains = [xonotic, xonoticXdf].flatMap((game) => [
      gain(game, speed, { forward: 1 }),
      best(game, speed, { forward: 1, right: 1 }),
      best(game, speed, { right: 1 }),
    ]);
    for (const [at, expected] of measured.entries()) expect(Math.abs(gains[at] - expected)).toBeLessThan(0.1);
  });

  test.each([
    [xonotic, { forward: 1 }, 360, 720],
    [xonotic, { forward: -1 }, 360, 1080],
    [xonotic, { right: 1 }, 100, 1800],
    [xonoticXdf, { forward: 1 }, 320, 320],
    [xonoticXdf, { forward: -1 }, 320, 800],
    [xonoticXdf, { right: 1 }, 30, 2100],
  ])('the push gives a true account of itself (%#)', (game, keys, wishspeed, perSecond) => {
    const { push } = play(game, { velocity: [500, 0, 10] }, keys, empty);
    expect(push.wishspeed).toBeCloseTo(wishspeed, 3);
    expect(push.step * 125).toBeCloseTo(perSecond, 2);
    expect([...push.met]).toEqual([500, 0, 10]);
    expect([...push.wishdir].map((part) => part + 0)).toEqual([keys.forward ?? 0, 0 - (keys.right ?? 0), 0]);
  });

  test.each([
    [0.8, 0.3, 0],
    [0.6, 0.8, -45],
    [0.3, -0.8, 90],
  ])('a race snaps the keys %d, %d to %d°, and keeps their strength', (forward, right, degrees) => {
    const [free, race] = [0, 1].map(
      (on) => play(configure(xonotic, { g_cts: on }), { onGround: true }, { forward, right }, flat).push,
    );
    expect((Math.atan2(race.wishdir[1], race.wishdir[0]) * 180) / Math.PI).toBeCloseTo(degrees, 4);
    expect(race.wishspeed).toBeCloseTo(free.wishspeed, 3);
    expect(race.wishdir).not.toEqual(free.wishdir);
  });
});

describe('a long command', () => {
  const after = (msec, ticks) =>
    stateOf(play(xonotic, { onGround: true }, { msec, forward: 1, jump: true }, flat, ticks));

  test('runs as two halves above 50 ms', () => {
    expect(after(80, 1)).toEqual(after(40, 2));
    expect(after(50, 1)).not.toEqual(after(25, 2));
  });

  test('loses what it holds beyond 100 ms', () => {
    expect(after(1000, 1)).toEqual(after(50, 2));
  });
});

describe('jumping and landing', () => {
  const lossy = configure(xonotic, { sv_friction_on_land: 0.25, sv_friction: 0 });
  const landed = (sinceGround, extra) => ({
    velocity: [400, 0, 0],
    onGround: true,
    extra: { flying: true, sinceGround, ...extra },
  });

  test('a landing after more than 0.3 s costs its share once, hop or no hop', () => {
    expect(speedOf(play(lossy, landed(0.31), {}, flat, 5))).toBe(300);
    expect(speedOf(play(lossy, landed(0.31), { jump: true }, flat))).toBe(300);
    expect(speedOf(play(lossy, landed(0.28), {}, flat, 5))).toBe(400);
  });

  test('a hop costs nothing if the last floor was slick, and neither does a start on the ground', () => {
    expect(speedOf(play(lossy, landed(1, { onSlick: true }), { jump: true }, flat))).toBe(400);
    expect(speedOf(play(lossy, { velocity: [400, 0, 0], onGround: true }, {}, flat))).toBe(400);
  });

  test('XDF jumps again from a floor that it brushes while rising, at up to 405', () => {
    const rise = (game, climb) => play(game, { velocity: [0, 0, climb] }, { jump: true }, flat).push.met[2];
    expect([rise(xonoticXdf, 100), rise(xonoticXdf, 200), rise(xonotic, 200)]).toEqual([370, 405, 200]);
  });

  test('a crouched jump can have its own speed', () => {
    const game = configure(xonotic, { sv_jumpvelocity_crouch: 200 });
    expect(play(game, { onGround: true }, { jump: true, crouch: true }, flat).push.met[2]).toBe(200);
  });

  test('events tell a first jump, its landing and a perfect hop', () => {
    const command = { msec: 8, jump: true };
    const player = play(xonotic, { velocity: [300, 0, 0], onGround: true }, command, flat);
    expect(player.events).toMatchObject({ jumped: true, perfect: false, takeoffSpeed: 300 });
    while (!player.onGround) step(player, command, flat);
    expect(player.events.landed).toBe(true);
    expect(player.events.landingSpeed).toBeCloseTo(260, -1);
    step(player, command, flat);
    expect(player.events).toMatchObject({ jumped: true, perfect: true, takeoffSpeed: 300 });
  });

  test('events tell a stair from a wall', () => {
    const meet = (top) =>
      play(xonotic, { velocity: [360, 0, 0], onGround: true }, {}, worldOf(block([17, -64, 0], [64, 64, top]))).events;
    expect(meet(31)).toMatchObject({ stepped: 31, hitWall: false });
    expect(meet(32)).toMatchObject({ stepped: 0, hitWall: true });
  });
});

describe('at the edge of water', () => {
  const pool = (top) =>
    worldOf(block([-512, -512, 0], [0, 512, 200], { contents: 'water' }), block([0, -512, 0], [512, 512, top]));
  const start = { origin: [-17, 0, 185] };

  test('facing a low bank lifts the player at 225, and pushes them onto it at 50', () => {
    expect([...play(xonotic, start, {}, pool(204), 3).velocity]).toEqual([50, 0, 225]);
    const player = play(xonotic, start, { forward: 1 }, pool(204), 100);
    expect(player).toMatchObject({ onGround: true, waterLevel: 0, hidden: { waterJumpTime: 0 } });
    expect(player.origin[2]).toBeCloseTo(204 + REST, 3);
  });

  test('a bank above the head, or behind the back, starts no water jump', () => {
    expect(play(xonotic, start, {}, pool(240)).hidden.waterJumpTime).toBe(0);
    expect(play(xonotic, start, { yaw: 180 }, pool(204)).hidden.waterJumpTime).toBe(0);
  });

  test('a water jump that is blocked ends after two seconds', () => {
    const jumping = { origin: [-100, 0, 50], extra: { waterJumpTime: 2 } };
    expect(play(xonotic, jumping, { crouch: true }, pool(204), 249).push.wishspeed).toBe(0);
    expect(play(xonotic, jumping, { crouch: true }, pool(204), 252).push.wishspeed).toBe(252);
  });

  test('jump hops towards a low bank that a lowered gaze misses', () => {
    const hop = (top) => play(xonotic, start, { jump: true, pitch: 80 }, pool(top));
    const kept = 1 - 0.008 * 6;
    expect(hop(204).push.met[0]).toBeCloseTo(50 * kept, 4);
    expect(hop(204).push.met[2]).toBeCloseTo(310 * kept, 4);
    expect(hop(220).push.met[0]).toBe(0);
  });
});

describe('in a solid', () => {
  const freed = (origin, world) => [...play(configure(xonotic, { sv_gravity: 0 }), { origin }, {}, world).origin];

  test('a player is freed a unit sideways, or up to 24 units up', () => {
    expect(freed([0.5, 0, 100], worldOf(block([16, -64, 0], [64, 64, 512])))).toEqual([-0.5, 0, 100]);
    expect(freed([0, 0, 0.5], flat)).toEqual([0, 0, 24.5]);
  });

  test('a player who is deeper stays put, and gathers no speed', () => {
    const player = play(xonotic, { origin: [0, 0, -10] }, { forward: 1 }, flat, 100);
    expect([...player.origin]).toEqual([0, 0, -10]);
    expect(Math.hypot(...player.velocity)).toBeLessThan(4);
  });
});

test("after a dead stop against three planes, Quake's old step climbs out onto a floor", () => {
  // Two kerbs that lean over a little form a funnel. The ordinary step takes only upright walls.
  const kerb = (side, top) => block([-256, -256, 0], [512, 256, top], { cuts: [[-0.6, 0.8 * side, -0.05, 0]] });
  const run = (top) =>
    play(
      xonotic,
      { origin: [-200, 0, REST], onGround: true },
      { forward: 1 },
      worldOf(kerb(1, top), kerb(-1, top)),
      150,
    );
  expect(run(16).origin[2]).toBe(REST + 16);
  expect(speedOf(run(16))).toBe(360);
  expect(run(40).origin[2]).toBeCloseTo(REST, 1);
  expect(run(40).origin[0]).toBeLessThan(-37);
});

test('a player runs on triangles as on a brush', () => {
  const positions = [-4096, -4096, 0, 4096, -4096, 0, 4096, 4096, 0, -4096, 4096, 0];
  const mesh = meshWorld({ positions, indices: [0, 1, 2, 0, 2, 3] });
  const [onMesh, onBrush] = [mesh, flat].map((world) => play(xonotic, {}, { forward: 1, jump: true }, world, 300));
  for (const axis of [0, 1, 2]) expect(onMesh.origin[axis]).toBeCloseTo(onBrush.origin[axis], 2);
});

test('a game can be derived by supplying one rule', () => {
  const rules = { ...xonoticRules, jump: ({ velocity }) => velocity.set([0, 0, 500]) };
  const game = defineGame({ ...xonotic, mechanics: (settings) => darkPlacesMechanics(rules, tune(settings)) });
  expect(play(configure(game, { sv_gravity: 0 }), { onGround: true }, { jump: true }, flat).velocity[2]).toBe(500);
});

test.each([
  [{ sv_maxspeed: 'fast' }, 'sv_maxspeed must be a number from 0 to 32767, not "fast"'],
  [{ sv_gravity: 'nan' }, 'sv_gravity must be a number from 0 to 100000, not "nan"'],
  [{ sv_friction: 256 }, 'sv_friction must be a number from 0 to 255, not 256'],
  [{ sv_doublejump: 0.5 }, 'sv_doublejump must be 0 or 1, not 0.5'],
])('%j is refused', (changes, message) => {
  expect(() => configure(xonotic, changes)).toThrow(message);
});

test('an air acceleration too small to divide by counts as none', () => {
  const velocityWith = (sv_airaccelerate) =>
    play(configure(xonotic, { sv_airaccelerate }), { origin: [0, 0, 0] }, { right: 1 }, empty).velocity;
  expect(velocityWith(1e-40)).toEqual(velocityWith(0));
});
