import { describe, expect, test } from 'vitest';
import { configure, copyPlayer, createPlayer, csgo, kztimer, simplekz, step } from '../../src/index.ts';
import { block, fall, flat, headingOf, hold, lander, onFloor, REST, runner, speedOf } from './play.js';

/** Jumps, and flies until landing. `fly` gives the command for each move after the first. */
function jump(player, takeoff, fly) {
  let moves = 0;
  let top = 0;
  do {
    step(player, moves++ === 0 ? { ...takeoff, jump: true } : fly(player), flat);
    top = Math.max(top, player.origin[2] - REST - (player.crouched ? 9 : 0));
  } while (!player.onGround);
  return { moves, top };
}

describe.each([
  { msec: 7.8125, rise: 55.826, moves: 95, ducked: 99, crouchJump: 100 },
  { msec: 15.625, rise: 54.654, moves: 47, ducked: 49, crouchJump: 50 },
])('jumps at $msec ms a tick', ({ msec, rise, moves, ducked, crouchJump }) => {
  test(`a standing jump rises ${rise} and lands after ${moves} moves, or ${ducked} if ducked`, () => {
    expect(jump(runner(csgo), { msec }, () => ({ msec }))).toEqual({ moves, top: expect.closeTo(rise, 2) });
    expect(jump(runner(csgo), { msec }, () => ({ msec, crouch: true })).moves).toBe(ducked);
  });

  test(`a crouch jump rises 56.998 and lands after ${crouchJump} moves`, () => {
    const crouch = { msec, crouch: true };
    expect(jump(runner(csgo), crouch, () => crouch)).toEqual({ moves: crouchJump, top: expect.closeTo(56.998, 2) });
  });
});

describe('long jumps from full prestrafe, landing ducked', () => {
  /** The distance as KZ servers measure it: to where the flight meets the floor, plus the hull's width. */
  function longJump(game, speed, { msec = 7.8125, crouch = false, strafes = false }) {
    const player = runner(game, speed, { lastCmd: { crouch } });
    const trial = createPlayer(game);
    let distance = 32;
    for (let move = 0; ; move++) {
      const [z, vz] = [player.origin[2], player.velocity[2] - (400 * msec) / 1000];
      // Ducking weakens the push, so a crouch jumper stands up again for most of the flight.
      const command = {
        msec,
        jump: move === 0,
        crouch: (crouch && move < 2) || (vz < 0 && (z < 7 || player.crouched)),
      };
      if (strafes) {
        copyPlayer(trial, player);
        step(trial, { ...command, right: 1 }, flat);
        const projection = Math.max(0, trial.push.wishspeed - trial.push.step);
        command.right = move % 2 ? 1 : -1;
        command.yaw = headingOf(player) + (command.right * Math.asin(projection / speedOf(player)) * 180) / Math.PI;
      }
      step(player, command, flat);
      const stride = (speedOf(player) * msec) / 1000;
      if (!player.onGround) {
        distance += stride;
        continue;
      }
      const drop = (-vz * msec) / 1000;
      return distance + (stride * (z - REST)) / drop;
    }
  }

  test.each([
    ['simplekz', 276.54321, {}, 246.6],
    ['kztimer', 276, {}, 246.2],
    ['csgo', 250, { crouch: true }, 227.9],
  ])('%s from %d without strafing', (name, speed, style, distance) => {
    expect(Math.abs(longJump({ simplekz, kztimer, csgo }[name], speed, style) - distance)).toBeLessThan(0.1);
  });

  test('with the best gain on every tick, the KZ modes reach their bound of 304', () => {
    expect(longJump(simplekz, 276.54321, { crouch: true, strafes: true })).toBeCloseTo(304, 0);
    expect(longJump(kztimer, 276, { crouch: true, strafes: true })).toBeCloseTo(304, 0);
  });

  test.each([
    [7.8125, 277],
    [15.625, 258],
  ])("at %d ms, CS:GO's weaker push stays a little under its bound of %d", (msec, bound) => {
    const path = longJump(csgo, 250, { msec, crouch: true, strafes: true });
    expect(path).toBeLessThan(bound);
    expect(path).toBeGreaterThan(0.97 * bound);
  });
});

describe('on the ground', () => {
  test.each([
    ['runs', {}, 250],
    ['walks', { walk: true }, 130],
    ['creeps', { crouch: true }, 85],
  ])('a player %s at a top speed that turning does not raise', (_, keys, speed) => {
    const player = hold(runner(csgo), { forward: 1, ...keys }, 600);
    expect(speedOf(player)).toBeGreaterThan(speed - 0.5);
    expect(speedOf(hold(player, (tick) => ({ forward: 1, yaw: tick, ...keys }), 100))).toBeLessThan(speed + 0.001);
  });

  test('the walk key leaves a runner to friction until near walking pace', () => {
    expect(speedOf(hold(runner(csgo, 250), { forward: 1, walk: true }, 1))).toBeCloseTo(250 * (1 - 5.2 / 128), 3);
    expect(speedOf(hold(runner(csgo, 154), { forward: 1, walk: true }, 1))).toBeCloseTo(130, 3);
  });
});

describe('stamina', () => {
  test('a jump costs 0.08 of its speed, which comes back at 60 a second', () => {
    const player = hold(runner(csgo), { jump: true }, 1);
    const cost = 0.08 * (301.993377 - 3.125);
    expect(player.hidden.stamina).toBeCloseTo(cost, 3);
    expect(hold(player, {}, 32).hidden.stamina).toBeCloseTo(cost - 15, 3);
  });

  test('a landing costs 0.05 of the fall speed', () => {
    expect(lander(csgo, 0).hidden.stamina).toBeCloseTo(12.5, 3);
  });

  test('tiredness lowers a jump, and the top speed by its square', () => {
    const tired = configure(csgo, { sv_staminarecoveryrate: 0 });
    const vz = hold(runner(tired, 0, { stamina: 20 }), { jump: true }, 1).velocity[2];
    expect(vz).toBeCloseTo(0.8 * (301.993377 - 3.125) - 6.25, 3);
    expect(speedOf(hold(runner(tired, 250, { stamina: 20 }), { forward: 1 }, 1))).toBeCloseTo(160, 3);
  });
});

test('a hop keeps at most 286 units/s without sv_enablebunnyhopping', () => {
  const hop = (game) => hold(lander(game, 400), { jump: true }, 1).events.takeoffSpeed;
  expect(hop(csgo)).toBeCloseTo(286, 1);
  expect(hop(configure(csgo, { sv_enablebunnyhopping: 1 }))).toBe(400);
});

describe('ducking', () => {
  test('the hull is tall again before the flag clears', () => {
    const player = hold(createPlayer(csgo, { onGround: true, crouched: true }), {}, 1);
    expect([player.crouched, player.hull.maxs[2]]).toEqual([true, 72]);
    expect(player.eyeHeight).toBeGreaterThan(46);
    expect(hold(player, {}, 20)).toMatchObject({ crouched: false, eyeHeight: 64 });
  });

  test('a low roof keeps a player down', () => {
    const roofed = onFloor(block([-64, -64, 56], [64, 64, 128]));
    const player = hold(createPlayer(csgo, { onGround: true, crouched: true }), {}, 50, roofed);
    expect([player.crouched, player.hull.maxs[2], player.eyeHeight]).toEqual([true, 54, 46]);
  });

  test('the button is ignored below a duck speed of 1.5', () => {
    expect(hold(runner(csgo, 0, { duckSpeed: 3 }), { crouch: true }, 10).hidden.duckAmount).toBe(0);
  });

  test('a second duck waits for sv_timebetweenducks', () => {
    const player = createPlayer(csgo, { origin: [0, 0, 1000] });
    hold(hold(player, { crouch: true }, 1), {}, 1);
    expect(hold(player, { crouch: true }, 50).crouched).toBe(false);
    expect(hold(player, { crouch: true }, 1).crouched).toBe(true);
  });

  test('duck speed comes back at 3 a second, and at 9 once the player has moved away', () => {
    const regained = (x) => hold(runner(csgo, 0, { duckSpeed: 2, restedAt: [x, 0, 0] }), {}, 64).hidden.duckSpeed - 2;
    expect([regained(60), regained(70)]).toEqual([1.5, 4.5]);
  });

  test('standing up 9 to 11 above a floor lands at once, and a jump on that tick costs no landing', () => {
    const start = { origin: [0, 0, 10], velocity: [0, 0, -600], crouched: true };
    const player = hold(createPlayer(csgo, start), { jump: true }, 1);
    expect(player.events).toMatchObject({ landed: true, jumped: true, perfect: true });
    expect(player.hidden.stamina).toBeCloseTo(0.08 * (301.993377 - 3.125), 3);
    expect(fall(player)).toBeGreaterThan(90);
  });
});
