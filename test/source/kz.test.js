import { describe, expect, test } from 'vitest';
import {
  brushWorld,
  configure,
  createPlayer,
  csgo,
  deriveSource,
  kztimer,
  simplekz,
  stateOf,
  step,
} from '../../src/index.ts';
import { block, fall, flat, hold, lander, onFloor, REST, runner, speedOf } from './play.js';

describe.each([simplekz, kztimer])('$name', (game) => {
  test('refuses any rate but 128 Hz, and leaves the player as they were', () => {
    const player = hold(runner(game), (tick) => ({ forward: 1, yaw: tick, jump: tick === 19 }), 20);
    const before = stateOf(player);
    expect(() => step(player, { msec: 15.625, forward: 1, crouch: true }, flat)).toThrow(
      expect.objectContaining({ code: 'bad-command', message: expect.stringMatching(/128 Hz.*7\.8125, not 15\.625/) }),
    );
    expect(stateOf(player)).toEqual(before);
    expect(player.input).toMatchObject({ msec: 7.8125, crouch: false });
    expect(player.events.jumped).toBe(true);
  });

  test('holds a derived game to that rate too', () => {
    expect(() => deriveSource(game, { name: 'slow', tickMsec: 15.625 })).toThrow(/only at 128 Hz/);
    expect(() => step(createPlayer(deriveSource(game, { name: 'own' })), { msec: 8 }, flat)).toThrow(/^own runs only/);
  });

  test('drops a duck that is pressed with the jump', () => {
    expect(hold(runner(game), { jump: true, crouch: true }, 1).velocity[2]).toBeCloseTo(292.618, 3);
    const early = hold(runner(game), { crouch: true }, 1);
    expect(hold(early, { jump: true, crouch: true }, 1).velocity[2]).toBeCloseTo(295.743, 3);
  });

  test('keeps a ducked player down on the tick after landing', () => {
    const player = createPlayer(game, { origin: [0, 0, 20], crouched: true });
    fall(player, { crouch: true });
    expect(hold(player, {}, 1).hidden.duckAmount).toBe(1);
    expect(hold(player, {}, 1).hidden.duckAmount).toBeLessThan(1);
  });

  test('lifts a swimmer by 9 for a press of duck, on top of the duck itself', () => {
    const pool = onFloor(block([-256, -256, 0], [256, 256, 512], { contents: 'water' }));
    const height = (swimmer) =>
      hold(hold(createPlayer(swimmer, { origin: [0, 0, 100] }), {}, 1, pool), { crouch: true }, 1, pool).origin[2];
    expect(height(game) - height(csgo)).toBeCloseTo(9, 1);
  });

  test('turns every fall on a slope into speed downhill, where CS:GO does so only by luck', () => {
    const [nx, nz] = [0.6, 0.8];
    const hill = block([-512, -512, -512], [512, 512, 512]);
    const slope = brushWorld({ brushes: [{ planes: [...hill.planes, [nx, 0, nz, 0]] }] });
    const landings = (faller) =>
      [14, 15, 16, 17, 18, 19].map((z) => {
        const player = createPlayer(configure(faller, { sv_gravity: 0 }), {
          origin: [0, 0, z],
          velocity: [0, 0, -400],
        });
        fall(player, {}, slope);
        return Math.round(player.velocity[0]);
      });
    expect(new Set(landings(game))).toEqual(new Set([400 * nx * nz]));
    expect(new Set(landings(csgo))).toEqual(new Set([0, 400 * nx * nz]));
  });

  test('does not wear the duck speed down', () => {
    const spam = (tick) => ({ crouch: tick % 8 < 4 });
    expect(hold(runner(game), spam, 64).hidden.duckSpeed).toBeGreaterThan(4);
    expect(hold(runner(csgo), spam, 64).hidden.duckSpeed).toBeLessThan(1.5);
  });
});

describe('KZTimer', () => {
  const leftTurn = (tick) => ({ forward: 1, right: -1, yaw: tick - 45 });
  const turning = { yawBefore: -1, sinceChange: 0, lastCmd: { forward: 1, right: -1, yaw: 0 } };
  const after = (extra, speed = 260) => hold(runner(kztimer, speed, { ...turning, ...extra }), {}, 1);

  test('prestrafe grows by 0.45 units/s a tick, and by 0.5 above 260', () => {
    expect(after({ velMod: 1 }).events.bonusSpeed).toBeCloseTo(0.45, 3);
    expect(after({ velMod: 1.06 }).events.bonusSpeed).toBeCloseTo(15.5, 3);
  });

  test('prestrafe tops out near 276, and fades if the turn goes on', () => {
    const player = runner(kztimer, 250, { yawBefore: -47, lastCmd: { yaw: -46 } });
    const speeds = Array.from({ length: 140 }, (_, tick) => speedOf(hold(player, leftTurn(tick), 1)));
    expect(Math.max(...speeds)).toBeGreaterThan(275.5);
    expect(Math.max(...speeds)).toBeLessThan(276.3);
    expect(speeds.at(-1)).toBeLessThan(260);
  });

  test('the wrong strafe key costs 0.04, unless the player moves backwards', () => {
    const wrong = { velMod: 1.1, lastCmd: { right: 1, yaw: 0 } };
    expect(after(wrong).hidden.velMod).toBeCloseTo(1.06, 6);
    expect(after(wrong, -260).hidden.velMod).toBeCloseTo(1.102, 6);
  });

  test('a turn without a strafe key, or too slow a run, suspends the modifier', () => {
    for (const player of [after({ velMod: 1.1, lastCmd: { forward: 1 } }), after({ velMod: 1.1 }, 248)]) {
      expect(player.events.bonusSpeed).toBe(0);
      expect(player.hidden.velMod).toBeCloseTo(1.1, 6);
    }
  });

  test('the modifier outlasts the turn by 0.2 seconds', () => {
    const player = runner(kztimer, 275, { velMod: 1.1, sinceChange: 0 });
    expect(speedOf(hold(player, { forward: 1 }, 25))).toBeCloseTo(275, 3);
    expect(speedOf(hold(player, { forward: 1 }, 1))).toBeCloseTo(250, 3);
  });

  test('a perfect hop keeps up to 380 units/s and its hover; one tick later, 250', () => {
    const hop = (player) => hold(player, { jump: true }, 1);
    expect(hop(lander(kztimer, 350)).events).toMatchObject({ perfect: true, takeoffSpeed: 350 });
    expect(hop(lander(kztimer, 500)).events).toMatchObject({ perfect: true, takeoffSpeed: 380 });
    expect(hop(lander(kztimer, 350)).origin[2]).toBeGreaterThan(REST + 1 + 295.743 / 128);
    expect(hop(hold(lander(kztimer, 350), {}, 1)).events).toMatchObject({ perfect: false, takeoffSpeed: 250 });
  });
});
