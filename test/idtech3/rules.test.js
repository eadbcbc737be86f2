import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  boxPlanes,
  brushWorld,
  builtInBrushes,
  builtInWorld,
  configure,
  cpm,
  createPlayer,
  eliteForce,
  stateOf,
  step,
  vq3,
} from '../../src/index.ts';

const flat = builtInWorld('flat');
const empty = builtInWorld('empty');
const floor = builtInBrushes('flat')[0];
const box = (min, max, more) => ({ planes: boxPlanes(min, max), ...more });
const speedOf = ({ velocity }) => Math.hypot(velocity[0], velocity[1]);

function play(game, start, command, world, ticks = 1) {
  const player = createPlayer(game, start);
  for (let tick = 0; tick < ticks; tick++) step(player, command, world);
  return player;
}

describe('in the air', () => {
  const wishspeed = (game, command, velocity = [0, 0, 0]) => play(game, { velocity }, command, empty).push.wishspeed;

  test('holding jump costs Quake 3 a fifth of its wish speed', () => {
    expect(wishspeed(vq3, { forward: 1, right: 1 })).toBeCloseTo(320, 3);
    expect(wishspeed(vq3, { forward: 1, right: 1, jump: true })).toBeCloseTo(320 * Math.sqrt(2 / 3), 3);
    expect(wishspeed(vq3, { right: 1, jump: true })).toBeCloseTo(320 * Math.sqrt(1 / 2), 3);
  });

  test('Elite Force has no key scale: two keys are stronger than one, and neither jump nor g_speed counts', () => {
    expect(wishspeed(eliteForce, { right: 1 })).toBe(127);
    expect(wishspeed(eliteForce, { forward: 1, right: 1, jump: true })).toBeCloseTo(127 * Math.SQRT2, 3);
    expect(wishspeed(configure(eliteForce, { g_speed: 900 }), { right: 1 })).toBe(127);
  });

  test('Elite Force wishes 1.35 times as hard against the motion', () => {
    expect(wishspeed(eliteForce, { forward: -1 }, [400, 0, 0])).toBeCloseTo(127 * 1.35, 3);
  });

  test('one key brakes by 3 a tick in Quake 3, and by 6 in CPM and Elite Force', () => {
    const braked = (game) => 400 - play(game, { velocity: [400, 0, 0] }, { forward: -1 }, empty).velocity[0];
    expect([vq3, cpm, eliteForce].map(braked)).toEqual([3, 6, 6]);
  });

  test('at 1 ms Elite Force hangs in the air, unless snapping is off', () => {
    expect(play(eliteForce, {}, { msec: 1 }, empty, 100).velocity[2]).toBe(0);
    const smooth = configure(eliteForce, { g_snapVelocity: 0 });
    expect(play(smooth, {}, { msec: 1 }, empty, 100).velocity[2]).toBeCloseTo(-80, 3);
  });
});

test.each([
  [vq3, 3, 54.59],
  [vq3, 7, 42.59],
  [vq3, 8, 48.53],
  [vq3, 16, 44.89],
  [eliteForce, 3, 25.38],
  [eliteForce, 8, 29.0],
  [eliteForce, 16, 31.17],
])('snapping makes the height of a jump depend on the command length (%#)', (game, msec, height) => {
  const player = createPlayer(game === vq3 ? configure(vq3, { pmove_fixed: 0 }) : game);
  let top = 0;
  while (player.velocity[2] >= 0 && player.ticks < 300) {
    step(player, { msec, jump: true }, flat);
    top = Math.max(top, player.origin[2] - 24.125);
  }
  expect(top).toBeCloseTo(height, 1);
});

describe('command length', () => {
  test('a long command is the same as its steps, one by one', () => {
    const keys = fc.constantFrom(-1, 0, 1);
    const course = builtInWorld('course');
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 125 }),
        keys,
        keys,
        fc.integer({ min: 0, max: 359 }),
        (n, forward, right, yaw) => {
          const whole = play(vq3, {}, { msec: 8 * n, forward, right, yaw }, course);
          expect(stateOf(whole)).toEqual(stateOf(play(vq3, {}, { msec: 8, forward, right, yaw }, course, n)));
        },
      ),
    );
  });

  test('Elite Force loses what a command holds beyond 200 ms', () => {
    const after = (msec) => stateOf(play(eliteForce, {}, { msec, forward: 1 }, flat));
    expect(after(900)).toEqual(after(200));
    expect(after(199)).not.toEqual(after(200));
  });
});

describe('rules that no recording reaches', () => {
  const pool = box([-512, -512, 0], [512, 512, 100], { contents: 'water' });
  const bank = box([100, -512, 0], [512, 512, 104]);
  const swimming = { origin: [80, 0, 90] };

  test('a water jump ends when the ground is found', () => {
    const start = { velocity: [50, 0, 5], extra: { waterJump: true, timer: 1500 } };
    const { hidden, onGround } = play(configure(vq3, { g_gravity: 0 }), start, {}, flat);
    expect([onGround, hidden.waterJump, hidden.timer]).toEqual([true, false, 0]);
    expect(play(configure(vq3, { g_gravity: 0 }), start, {}, empty).hidden).toMatchObject({
      waterJump: true,
      timer: 1492,
    });
  });

  test('only Quake 3 starts a water jump onto a bank that is under water', () => {
    const flooded = brushWorld({
      brushes: [floor, pool, bank, box([100, -512, 104], [512, 512, 120], { contents: 'water' })],
    });
    const dry = brushWorld({ brushes: [floor, pool, bank] });
    const jumps = (world) => [vq3, cpm, eliteForce].map((game) => play(game, swimming, {}, world).hidden.waterJump);
    expect(jumps(dry)).toEqual([true, true, true]);
    expect(jumps(flooded)).toEqual([true, false, false]);
  });

  test('a slide that meets a fifth plane stops dead', () => {
    // Each wall turns the player further left. With the ground and the first direction, three of them fill the list.
    const walls = (count) => {
      const brushes = [floor];
      let [x, y] = [60, 0];
      for (let wall = 1; wall <= count; wall++) {
        const [sin, cos] = [Math.sin(wall * 0.2), Math.cos(wall * 0.2)];
        const reach = 15 * (sin + cos);
        const cut = [-sin, cos, 0, -sin * x + cos * y - reach];
        brushes.push({ planes: [...boxPlanes([-4096, -4096, 0], [4096, 4096, 512]), cut] });
        x += 20 * cos;
        y += 20 * sin;
      }
      return brushWorld({ brushes });
    };
    const free = configure(vq3, { pmove_fixed: 0 });
    const after = (count) => speedOf(play(free, { velocity: [6000, 0, 0] }, { msec: 60 }, walls(count)));
    expect(after(3)).toBeGreaterThan(3000);
    expect(after(4)).toBe(0);
  });

  test('a player who is deep in a solid has no ground, and cannot move', () => {
    const player = play(vq3, { origin: [0, 0, -10], velocity: [100, 0, 100] }, { forward: 1 }, flat, 10);
    expect([...player.origin, player.velocity[2], player.onGround]).toEqual([0, 0, -10, 0, false]);
  });
});

describe('events', () => {
  const course = builtInWorld('course');
  function eventsOf(game, start, commandAt, ticks, world = course) {
    const player = createPlayer(game, { onGround: true, ...start });
    return Array.from({ length: ticks }, (_, tick) => {
      step(player, commandAt(player, tick), world);
      return { ...player.events };
    });
  }

  test.each([vq3, cpm, eliteForce])('$name tells of each stair, and of no wall on the way up', (game) => {
    const events = eventsOf(game, { origin: [200, 0, 24.125] }, () => ({ forward: 1 }), 170);
    expect(events.filter((tick) => tick.stepped).map((tick) => Math.round(tick.stepped))).toEqual(Array(8).fill(16));
    expect(events.some((tick) => tick.hitWall)).toBe(false);
  });

  test.each([vq3, cpm, eliteForce])('$name tells of a wall', (game) => {
    const events = eventsOf(game, { origin: [1990, 0, 24.125] }, () => ({ forward: 1 }), 60);
    expect([events[0].hitWall, events.at(-1).hitWall]).toEqual([false, true]);
    expect(events.some((tick) => tick.stepped)).toBe(false);
  });

  test('a hop on the tick after landing is perfect, and a jump from a run is not', () => {
    const events = eventsOf(vq3, {}, (player, tick) => ({ forward: 1, jump: tick > 60 && player.onGround }), 200, flat);
    const jumps = events.filter((tick) => tick.jumped);
    expect(jumps.map((jump) => [jump.perfect, jump.takeoffSpeed])).toEqual([
      [false, 320],
      [true, 320],
    ]);
    const landings = events.filter((tick) => tick.landed);
    expect(landings).toHaveLength(1);
    expect(landings[0].landingSpeed).toBeGreaterThan(260);
  });

  test('a jump under a roof tells of the ceiling', () => {
    const low = brushWorld({ brushes: [floor, box([-64, -64, 70], [64, 64, 80])] });
    expect(eventsOf(vq3, {}, () => ({ jump: true }), 20, low).filter((tick) => tick.hitCeiling)).toHaveLength(1);
  });
});
