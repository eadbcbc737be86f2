import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analyzeRun } from '../../src/analysis/index.ts';
import { boxPlanes, brushWorld, deriveSource, games } from '../../src/index.ts';
import { loadRecording } from '../../src/node/index.ts';
import { root } from '../support/needs.js';
import { aiming, analyzePlay, asRecording, perfect, play } from './play.js';

const { csgo, kztimer, simplekz, vq3 } = games;
const RUNNING = { velocity: [250, 0, 0] };
const types = ({ jumps }) => jumps.map(({ kz }) => kz.type);
const coast = (_, __, tick) => ({ jump: tick === 0 });

test('a jump without strafing is as long as its speed and air time make it, plus the hull', () => {
  const [{ kz, height, airTimeMs }] = analyzePlay(simplekz, coast, 100, RUNNING).jumps;
  expect(height).toBeCloseTo(55.826, 2);
  expect(airTimeMs).toBe(95 * 7.8125);
  expect(kz.distance).toBeCloseTo(32 + 250 * 2 * Math.sqrt((2 * 55.826) / 800), 1);
  expect(kz).toMatchObject({ type: 'long jump', tier: 'meh', pre: 250, max: 250, sync: 0, deadAir: 95, strafes: [] });
});

test('hops after a long jump are a bhop and multibhops, and KZTimer has low-pre ones', () => {
  const hopping = analyzePlay(simplekz, perfect, 390, RUNNING);
  expect(types(hopping)).toEqual(['long jump', 'bhop', 'multibhop', 'multibhop', 'invalid']);
  expect(hopping.hops).toEqual({ count: 4, perfect: 4 });
  expect(types(analyzePlay(kztimer, (player) => ({ jump: player.onGround }), 195, RUNNING))[1]).toBe('low-pre bhop');
});

test('a jump six commands after landing is a long jump again', () => {
  const again = (at) =>
    types(analyzePlay(simplekz, (_, __, tick) => ({ jump: tick % at === 0 }), 2 * at - 1, RUNNING))[1];
  expect([again(99), again(100)]).toEqual(['bhop', 'long jump']);
});

test('a hop after a short drop is a weird jump', () => {
  const blocks = [boxPlanes([-99, -99, -64], [20, 99, 0]), boxPlanes([-99, -99, -99], [999, 99, -32])];
  const world = brushWorld({ brushes: blocks.map((planes) => ({ planes })) });
  const policy = (player) => ({ forward: 1, jump: player.onGround && player.origin[2] < -9 });
  expect(types(analyzePlay(simplekz, policy, 160, { ...RUNNING, world }))[0]).toBe('weird jump');
});

/** A ducked long jump that stands up 9 to 11 units above the floor, and jumps `wait` ticks later. */
function standUpLate(wait) {
  let bugged;
  return (player, _, tick) => {
    const feet = player.origin[2] - 9;
    if (player.velocity[2] < 0 && feet > 0.04 && feet < 2) bugged ??= tick;
    return { crouch: tick > 30 && bugged === undefined, jump: tick === 0 || tick === bugged + wait };
  };
}

test('a jumpbug is measured from the floor and ranked, with or without the map', () => {
  const run = play(simplekz, standUpLate(0), 200, RUNNING);
  const recorded = asRecording(run, (frame) => ({ ...frame, marks: frame.cmd.jump ? ['jump'] : undefined }));
  for (const analysis of [analyzeRun(run), analyzeRun(recorded)]) {
    expect(types(analysis)).toEqual(['long jump', 'jumpbug']);
    expect(analysis.jumps.map(({ offset }) => offset)).toEqual([0, 0]);
    expect(analysis.jumps[1].kz.tier).toBe('meh');
    expect(analysis.jumps[1].height).toBeCloseTo(57, -0.5);
  }
});

test('a jump within six ticks of a duckbug is invalid', () => {
  const after = (wait) => types(analyzePlay(simplekz, standUpLate(wait), 210, RUNNING));
  expect([1, 6, 7].map((wait) => after(wait)[1])).toEqual(['invalid', 'invalid', 'long jump']);
});

test('a ladder jump is measured without the hull and must land level, and jumping off is a ladderhop', () => {
  const floor = { planes: boxPlanes([-999, -999, -64], [999, 999, 0]) };
  const ladder = { planes: boxPlanes([32, -99, 0], [33, 99, 40]), contents: 'ladder' };
  const start = { world: brushWorld({ brushes: [floor, ladder] }), origin: [15, 0, 4], onGround: false };
  const climb = (player, _, tick) => (tick < 60 ? { forward: 1, yaw: player.origin[2] > 42 ? 180 : 0 } : {});
  const landingAt = (top) => {
    const world = brushWorld({ brushes: [floor, ladder, { planes: boxPlanes([-999, -99, 0], [-2, 99, top]) }] });
    return analyzePlay(simplekz, climb, 200, { ...start, world }).jumps[0];
  };
  const level = landingAt(40);
  expect(level.kz).toMatchObject({ type: 'ladder jump', distance: level.distance });
  expect([landingAt(32).kz.type, landingAt(46).kz.type]).toEqual(['invalid', 'invalid']);
  const hop = (_, __, tick) => ({ forward: tick < 5 ? 1 : 0, jump: tick === 40 });
  expect(types(analyzePlay(simplekz, hop, 150, start))).toEqual(['ladderhop']);
});

test('a replay of a long drop from a ladder holds no ranked jump', async () => {
  const { jumps } = analyzeRun(await loadRecording(join(root, 'test/fixtures/ladder-drop.replay')));
  expect(jumps).toMatchObject([{ offset: -450, kz: { type: 'invalid', tier: null } }]);
});

test('a turn bind makes a jump invalid, and overlap is not dead air', () => {
  const run = play(simplekz, coast, 100, RUNNING);
  const marked = (mark) =>
    analyzeRun(asRecording(run, (frame, at) => (at >= 10 && at < 14 ? { ...frame, marks: [mark] } : frame)));
  expect(marked('turnBind').jumps[0].kz).toMatchObject({ type: 'invalid', tier: null });
  expect(marked('overlap').jumps[0].kz).toMatchObject({ overlap: 4, deadAir: 91 });
});

test('each strafe has its ticks, gain and width, with the turn seen one command late', () => {
  const yawAt = (tick) => (tick < 40 ? tick + 1 : 79 - tick);
  const policy = (_, __, tick) => ({ jump: tick === 0, right: tick < 40 ? -1 : 1, yaw: yawAt(tick) });
  const [{ kz, landingSpeed }] = analyzePlay(simplekz, policy, 100, RUNNING).jumps;
  expect(kz.strafes).toMatchObject([
    { side: 'left', ticks: 39, width: 39, deadAir: 0 },
    { side: 'right', ticks: 54, width: 54 },
  ]);
  expect(kz.width).toBe(47);
  const net = kz.strafes.reduce((total, { gained, lost }) => total + gained - lost, 0);
  expect(Math.abs(net - (landingSpeed - 250))).toBeLessThan(4);
});

test.each([
  ['forwards', { right: -1 }],
  ['backwards', { right: 1 }],
  ['sideways', { forward: 1 }],
  ['half sideways', { forward: -1, right: 1 }],
])('sync is full for good strafes %s, at any tick rate', (_, keys) => {
  for (const msec of [7.8125, 15.625]) {
    const [jump] = analyzePlay(csgo, aiming({ ...keys, msec }), 760 / msec, RUNNING).jumps;
    expect(jump).toMatchObject({ sync: 1, strafes: 1, kz: { type: 'long jump' } });
    expect(jump.efficiency).toBeCloseTo(1, 3);
    expect(jump.airTimeMs).toBeCloseTo(740, -2);
  }
});

test("wiggling the mouse without keys is no strafe and no sync, but for GOKZ's own count", () => {
  const [jump] = analyzePlay(
    simplekz,
    (_, __, tick) => ({ jump: tick === 0, yaw: 9 * Math.sin(tick / 5) }),
    100,
    RUNNING,
  ).jumps;
  expect(jump).toMatchObject({ strafes: 0, sync: 0, efficiency: 0, kz: { strafes: { length: 7 } } });
});

test('a game that GOKZ has no tiers for has no KZ statistics', () => {
  expect(analyzePlay(vq3, coast, 100, RUNNING).jumps[0].kz).toBeNull();
});

test('a derived game keeps the statistics of its parent', () => {
  const stats = (game) => analyzePlay(game, coast, 100, RUNNING).jumps[0].kz;
  expect(stats(deriveSource(simplekz, { name: 'mykz' }))).toEqual({ ...stats(simplekz), tier: 'meh' });
});

/** A jump from the edge of a block, over a pit 96 deep with a block that begins at `farEdge`. */
function jumpAt(game, farEdge) {
  const boxes = [
    [-99, 0, 0],
    [-99, 9999, -96],
    [farEdge, 9999, 0],
  ];
  const brushes = boxes.map(([from, to, top]) => ({ planes: boxPlanes([from, -99, -128], [to, 99, top]) }));
  return play(game, coast, 160, { ...RUNNING, world: brushWorld({ brushes }) });
}

test.each([simplekz, vq3])('$name: a missed jump is measured at block height, and a drop where it lands', (game) => {
  const [landed, grazed, short, drop] = [150, 225, 300, 2000].map((edge) => analyzeRun(jumpAt(game, edge)).jumps[0]);
  expect([landed, grazed, short, drop].map(({ missed }) => missed)).toEqual([false, true, true, false]);
  expect(grazed.distance).toBeCloseTo(landed.distance, 1);
  expect(short.distance).toBeCloseTo(landed.distance, 1);
  expect(drop.distance).toBeGreaterThan(landed.distance + 40);
  if (game === simplekz)
    expect(short.kz).toMatchObject({ type: 'long jump', tier: null, distance: expect.closeTo(218.81, 1) });
});

test('without the map, a KZ jump is missed if it hits the side of a block or ends in a teleport', () => {
  const missed = (edge, edit) => analyzeRun(asRecording(jumpAt(simplekz, edge), edit)).jumps[0].missed;
  const checkpoint = (frame, at) => (at === 115 ? { ...frame, marks: ['teleport'] } : frame);
  expect([missed(208), missed(2000, checkpoint), missed(2000)]).toEqual([true, true, false]);
});
