import { expect, test } from 'vitest';
import { builtInWorld, createPlayer, games, vq3 } from 'wishdir';
import { strafeZones } from 'wishdir/strafe';
import { advise } from '../../lab/hud/advice.ts';
import { drawZones } from '../../lab/hud/bars.ts';
import { jumpCard } from '../../lab/hud/jump-card.ts';
import { aiming, analyzePlay } from '../analysis/play.js';

const air = builtInWorld('empty');
const zonesOf = (game, keys) => strafeZones(createPlayer(game, { velocity: [600, 0, 0] }), keys, air);

test.each(Object.keys(games))('a beginner in %s is told to turn towards the best angle, on both sides', (name) => {
  for (const [side, sign, right] of [
    ['left', 1, -1],
    ['right', -1, 1],
  ]) {
    const keys = { forward: 1, right };
    const zones = zonesOf(games[name], keys);
    const kindAt = (yaw) => advise(zones, { ...keys, yaw }).kind;
    const yaws = [zones.ahead + sign, zones[side].best.yaw, zones.ahead + sign * 120];
    expect(yaws.map(kindAt)).toEqual(['faster', 'good', 'slower']);
  }
});

test('a beginner who holds only forward is told to add a side key', () => {
  expect(advise(zonesOf(vq3, { forward: 1 }), { forward: 1, yaw: 0 }).kind).toBe('keys');
});

test('the best angle is drawn where the camera shows that direction', () => {
  const marks = [];
  const pen = { width: 1600, height: 900, box() {}, pointer: (x) => marks.push(x) };
  const keys = { forward: 1, right: -1 };
  const zones = zonesOf(vq3, keys);
  drawZones(pen, { command: { ...keys, yaw: zones.left.best.yaw - 45 }, verticalFov: 90 }, zones);
  // With 90° from top to bottom, 45° to the left is half the height from the middle.
  expect(marks[0]).toBeCloseTo(800 - 450);
});

test("a jump's card names a fault that can be mended, and none where only the luck of rounding was missed", () => {
  const [jump] = analyzePlay(vq3, aiming({ forward: 1, right: -1 }), 100, { velocity: [600, 0, 0] }).jumps;
  const noteWith = (efficiency, own) =>
    jumpCard({ ...jump, efficiency, possible: 100, losses: { ...jump.losses, tooLittle: 0, ...own } }, 'full').note;
  expect(noteWith(0.5, { side: 30, tooFar: 20 })).toBe('Main fault: turned too far');
  expect(noteWith(0.68, { side: 30, tooFar: 2 })).toBeUndefined();
});
