import { describe, expect, test } from 'vitest';
import { createPlayer, simplekz, step } from '../../src/index.ts';
import { empty, fall, flat, headingOf, hold, lander, REST, runner, speedOf } from './play.js';

const perTick = (degreesASecond) => degreesASecond / 128;

/** Runs forwards while turning left at a steady rate. */
function turn(player, degreesASecond, ticks) {
  const from = player.hidden.lastCmd.yaw;
  return hold(player, (tick) => ({ forward: 1, yaw: from + (tick + 1) * perTick(degreesASecond) }), ticks);
}

/** One more tick of a left turn at `degrees` a tick, begun with a given state. */
function gain(speed, degrees, extra) {
  const turning = { yawBefore: -degrees, lastCmd: { forward: 1, yaw: 0 }, gainLeft: true, sinceGain: 0 };
  return hold(runner(simplekz, speed, { ...turning, ...extra }), { forward: 1, yaw: degrees }, 1);
}

const fullPre = () => turn(runner(simplekz, 250), 90, 100);

describe("the wiki's formulas", () => {
  test.each([
    [240, 240],
    [250, 250],
    [300, 260],
    [380, 276],
  ])('resulting speed = 0.2 * landing speed + 200, from 250 up: %d gives %d', (landing, resulting) => {
    const { events } = hold(lander(simplekz, landing), { jump: true }, 1);
    expect(events.perfect).toBe(true);
    expect(events.takeoffSpeed).toBeCloseTo(resulting, 3);
  });

  test('resulting speed is also multiplied by the prestrafe left at landing, but never passes the landing speed', () => {
    const hop = (speed, landingVelMod) =>
      hold(
        runner(simplekz, speed, { sinceLanding: 0, landingVelocity: [speed, 0, 0], landingVelMod }),
        { jump: true },
        1,
      );
    expect(speedOf(hop(325.41, 1.0132))).toBeCloseTo(268.581, 2);
    expect(speedOf(hop(260, 1.1))).toBeCloseTo(260, 3);
  });

  test('the maximum prestrafe speed is 276.54, or in full 276.54321', () => {
    const player = fullPre();
    expect(speedOf(player)).toBeCloseTo(276.54321, 3);
    expect(player.events.bonusSpeed).toBeCloseTo(26.54321, 3);
  });

  test('bonus = 0.35 * (speed / 250) * (turn rate / 90), where the turn rate counts double', () => {
    expect(gain(250, perTick(45)).hidden.bonus).toBeCloseTo(0.35, 6);
    expect(gain(125, perTick(45)).hidden.bonus).toBeCloseTo(0.35 / 2, 6);
    expect(gain(250, perTick(15)).hidden.bonus).toBeCloseTo(0.35 / 3, 6);
  });

  test('bonus cap = 26.54 * (speed / 250) * (turn rate / 90), where the turn rate counts double', () => {
    expect(gain(125, perTick(45), { bonus: 26 }).hidden.bonus).toBeCloseTo(26.54321 / 2, 4);
    expect(speedOf(turn(runner(simplekz, 250), 22.5, 300))).toBeCloseTo(250 + 26.54321 / 2, 2);
    expect(speedOf(turn(runner(simplekz, 250), 45, 300))).toBeCloseTo(276.54321, 2);
  });

  test('the turn rate is limited to 90 degrees per second', () => {
    expect(gain(250, perTick(360)).hidden).toMatchObject({ turnRate: perTick(90), bonus: Math.fround(0.35) });
  });

  test('the turn rate falls by at most 2 degrees per second a tick', () => {
    expect(gain(250, perTick(1), { turnRate: perTick(90) }).hidden.turnRate).toBe(perTick(88));
  });

  test('the turn rate does not fall during three ticks of grace, or in the air', () => {
    const player = fullPre();
    const straight = { forward: 1, yaw: player.hidden.lastCmd.yaw };
    // The mode sees the end of the turn one tick late.
    expect(hold(player, straight, 1 + 3).hidden.turnRate).toBe(perTick(90));
    expect(hold(player, straight, 1).hidden.turnRate).toBe(perTick(88));
    expect(hold(player, { jump: true }, 40).hidden.turnRate).toBe(perTick(86));
  });

  test('a gain within the grace is paid for the ticks between', () => {
    expect(gain(250, 5, { sinceGain: 2 }).hidden.bonus).toBeCloseTo(3 * 0.35, 6);
    expect(gain(250, 5, { sinceGain: 3 }).hidden.bonus).toBeCloseTo(0.35, 6);
  });

  test('bonus speed is reset by a change of direction, one tick late, and that tick already earns', () => {
    const player = fullPre();
    expect(turn(player, -90, 1).hidden.bonus).toBeGreaterThan(25);
    expect(turn(player, -90, 1).hidden.bonus).toBeCloseTo(0.35, 2);
  });

  test('bonus speed decays by 0.2824 a tick in the air', () => {
    const extra = { bonus: 20, turnRate: perTick(90), velMod: 1.08 };
    const player = hold(createPlayer(simplekz, { velocity: [280, 0, 0], extra }), {}, 10, empty);
    expect(player.hidden.bonus).toBeCloseTo(20 - 10 * 0.2824, 4);
  });

  test('0.2824 = 26.54 / 94 ticks: a flat jump has 94 ticks of air, and the last of them ends the bonus', () => {
    const jump = () => {
      const player = fullPre();
      return hold(player, { forward: 1, jump: true, yaw: player.hidden.lastCmd.yaw + 1 }, 1);
    };
    expect(hold(jump(), {}, 93).hidden.bonus).toBeGreaterThan(0);
    const player = jump();
    expect(fall(player)).toBe(94);
    expect(player.hidden.bonus).toBe(0);
  });
});

describe('prestrafe', () => {
  test('needs a key, and is lost at a standstill', () => {
    expect(gain(250, 1, { lastCmd: { yaw: 0 } }).hidden.bonus).toBe(0);
    expect(gain(0, 1, { bonus: 20, velMod: 1.08 }).hidden).toMatchObject({ bonus: 0, velMod: 1, turnRate: 0 });
  });

  test('carries on where the yaw wraps round', () => {
    const wrapped = (tick) => ({ forward: 1, yaw: ((tick + 180) % 360) - 180 });
    expect(speedOf(hold(runner(simplekz, 250), wrapped, 190))).toBeCloseTo(276.54321, 3);
  });

  test('does not strengthen the push in the air', () => {
    const extra = { bonus: 26, turnRate: perTick(90), velMod: 1.104 };
    const player = hold(createPlayer(simplekz, { velocity: [280, 0, 0], extra }), { right: 1 }, 1, empty);
    expect(player.push.step).toBeCloseTo((100 * 250) / 128, 3);
  });
});

describe('the perfect hop', () => {
  const hopAfter = (commands, sinceJumpButton) => {
    const player = hold(lander(simplekz, 350), {}, commands - 1);
    player.hidden.sinceJumpButton = sinceJumpButton;
    return hold(player, { jump: true }, 1);
  };

  test.each([
    [1, 999, true],
    [2, 999, false],
    [2, 2, true],
    [3, 2, true],
    [3, 3, false],
    [4, 1, false],
  ])('%d commands after landing and %d since the last press: %s', (commands, sinceJumpButton, perfect) => {
    const { events } = hopAfter(commands, sinceJumpButton);
    expect(events).toMatchObject({ jumped: true, perfect });
    expect(events.takeoffSpeed > 250.001).toBe(perfect);
  });

  test('leaves in the direction of the landing', () => {
    const player = hold(lander(simplekz, 350, { sinceJumpButton: 0 }), { right: 1 }, 1);
    player.hidden.sinceJumpButton = 1;
    expect(headingOf(player)).toBeLessThan(-1);
    expect(headingOf(hold(player, { jump: true }, 1))).toBe(0);
  });

  test('starts from the floor, however high the landing hovered', () => {
    const player = lander(simplekz, 300);
    expect(player.origin[2]).toBeGreaterThan(1);
    step(player, { jump: true }, flat);
    expect(player.origin[2]).toBeCloseTo(REST + 295.743 / 128, 3);
  });
});
