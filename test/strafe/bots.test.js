import { expect, test } from 'vitest';
import { configure, createPlayer, games, step } from '../../src/index.ts';
import { Bot, findTechnique, jumpHeight, runTrial, testGround, wrapDegrees } from '../../src/strafe/index.ts';
import { air, inAir, speedOf } from './support.js';

const done = new Map();
function trial(game, technique) {
  const key = `${game} ${technique}`;
  if (!done.has(key)) done.set(key, runTrial(games[game], technique));
  return done.get(key);
}
const speed = (game, technique) => trial(game, technique).speed;

function play(game, bot, ticks) {
  const { world, start } = testGround(game);
  const player = createPlayer(game, start);
  const commands = Array.from({ length: ticks }, () => {
    const command = bot.command(player, world);
    step(player, command, world);
    return command;
  });
  return { player, commands };
}

test('forward hopping stays at 320 in Quake 3, and gains in Xonotic', () => {
  expect(trial('vq3', 'forward')).toMatchObject({ speed: 320, topSpeed: 320, jumps: 14 });
  expect(speed('xonotic', 'forward')).toBeGreaterThan(850);
});

test('half-beat equals full-beat in Quake 3, and loses in Elite Force', () => {
  expect(speed('vq3', 'half-beat') / speed('vq3', 'full-beat')).toBeCloseTo(1, 2);
  expect(speed('elite-force', 'half-beat') / speed('elite-force', 'full-beat')).toBeLessThan(0.85);
});

test('holding jump costs speed in Quake 3, and nothing in Elite Force', () => {
  expect(speed('vq3', 'jump-held') / speed('vq3', 'full-beat')).toBeLessThan(0.85);
  expect(speed('elite-force', 'jump-held')).toBe(speed('elite-force', 'full-beat'));
});

test('SimpleKZ prestrafe reaches 276.54, and its hops stay limited', () => {
  const { startSpeed, hopSpeed, jumps } = trial('simplekz', 'full-beat');
  expect(startSpeed).toBeCloseTo(276.54, 2);
  expect(jumps).toBeGreaterThan(10);
  expect(hopSpeed).toBeLessThan(285);
  expect(runTrial(games.simplekz, 'prestrafe', { seconds: 2 })).toMatchObject({ jumps: 0, hopSpeed: null });
});

// What the games' own code gives in 10 s of hopping at the textbook angle, after a run-up.
test.each([
  ['vq3', [1517, 1513, 1513, 1218]],
  ['cpm', [1517, 1411, 1006, 1218]],
  ['elite-force', [1166, 937, 715, 1166]],
])('the bots beat the textbook angle in %s', (game, figures) => {
  for (const [at, technique] of ['full-beat', 'half-beat', 'side-only', 'jump-held'].entries()) {
    expect(speed(game, technique)).toBeGreaterThan(figures[at]);
  }
});

test('a held jump is let go for one tick a hop', () => {
  const { commands } = play(games.vq3, new Bot('jump-held'), 400);
  const presses = commands.map(({ jump }) => Number(jump)).join('');
  expect(presses).toMatch(/^0+(1{80,}0){3}1+$/);
});

test.each(Object.values(games))('a bot travels along its heading in $name', (game) => {
  const { origin } = play(game, new Bot('full-beat', { heading: 130 }), Math.round(4000 / game.tickMsec)).player;
  expect(Math.abs((Math.atan2(origin[1], origin[0]) * 180) / Math.PI - 130)).toBeLessThan(12);
});

test('a bot takes over a player in mid-air', () => {
  const [player, bot] = [inAir(games.vq3, 500), new Bot('full-beat')];
  for (let tick = 0; tick < 88; tick++) step(player, bot.command(player, air), air);
  expect(speedOf(player)).toBeGreaterThan(630);
});

test('a human hand turns no faster than its limit, errs by its seed, and loses speed', () => {
  const human = (seed) => play(games.vq3, new Bot('full-beat', { human: { maxTurn: 300, aimError: 2, seed } }), 400);
  const { commands, player } = human(7);
  const turns = commands.slice(1).map(({ yaw }, at) => Math.abs(wrapDegrees(yaw - commands[at].yaw)));
  expect(Math.max(...turns)).toBeCloseTo(300 * 0.008, 6);
  expect(human(7).commands).toEqual(commands);
  expect(human(8).commands).not.toEqual(commands);
  expect(speedOf(player)).toBeGreaterThan(450);
  expect(speedOf(player)).toBeLessThan(speedOf(play(games.vq3, new Bot('full-beat'), 400).player));
});

test('a run-up is rehearsed with the hand that will play it, so it leaves along the heading', () => {
  const [x, y] = play(games.cpm, new Bot('full-beat', { human: { maxTurn: 360, aimError: 10 } }), 1250).player.origin;
  expect(Math.abs(y)).toBeLessThan(x / 4);
});

test('slick ground is for a side key without jumps, and gives no grip in Source', () => {
  const options = { slick: true, seconds: 2 };
  expect(runTrial(games.cpm, 'slick', options).speed).toBeGreaterThan(2000);
  expect(runTrial(games.source, 'slick', options)).toMatchObject({ speed: 0, jumps: 0 });
});

test('a race ends at its distance, or says that time ran out', () => {
  const { distance, finished, track, seconds } = runTrial(games.cpm, 'forward', { distance: 9000 });
  expect([finished, Math.floor(distance / 10)]).toEqual([true, 900]);
  expect(track.length).toBeLessThanOrEqual(2001);
  expect(track.at(-1).seconds).toBe(seconds);
  expect(runTrial(games.cpm, 'forward', { distance: 9000, seconds: 1 }).finished).toBe(false);
});

test('jump height follows the length of a command', () => {
  const free = configure(games.vq3, { pmove_fixed: 0 });
  expect([3, 7, 8, 16].map((msec) => jumpHeight(free, msec).toFixed(2))).toEqual(['54.59', '42.59', '48.53', '44.89']);
});

test('bad options are named', () => {
  expect(findTechnique('Full Beat').name).toBe('full-beat');
  expect(() => new Bot('fullbet')).toThrow(/did you mean "full-beat"/);
  expect(() => new Bot('forward', { heading: Number.NaN })).toThrow(/"heading" must be a number/);
  expect(() => new Bot('forward', { human: { maxTurn: 0 } })).toThrow(/"maxTurn" must be a number from 1/);
  expect(() => runTrial(games.vq3, 'forward', { seconds: 1e9 })).toThrow(/"seconds" must be a number from/);
});
