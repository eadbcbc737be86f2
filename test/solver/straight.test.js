import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { configure, copyPlayer, createPlayer, deriveIdTech3, games, step, verifyRun, vq3 } from '../../src/index.ts';
import { loadRun } from '../../src/node/index.ts';
import { solveDistance, solveSpeed } from '../../src/solver/index.ts';
import { Strafer } from '../../src/strafe/index.ts';
import { expectRefusal, scratch, wishdir } from '../support/cli.js';
import { randomCommands } from '../support/random-play.js';

const solvers = { speed: solveSpeed, distance: solveDistance };
const speedOf = ({ velocity: [x, y] }) => Math.sqrt(x * x + y * y);
const scores = { speed: speedOf, distance: ({ origin }) => origin[0] };

function play({ game, world, start }, commands) {
  const player = createPlayer(game, start);
  for (const command of commands) step(player, command, world);
  return player;
}

describe('known optima', () => {
  test.each([
    ['speed', [500, 0], 88, 643.2075],
    ['speed', [320, 240], 90, 587.657],
    ['speed', [700, 0], 250, 1015.3486],
    ['distance', [500, 0], 88, 403.61],
  ])('vq3 in the air: %s from %j in %i ticks is at least %d', async (goal, velocity, ticks, known) => {
    const { value, bound, optimal } = await solvers[goal]({ game: vq3, medium: 'air', velocity, ticks });
    expect(value).toBeGreaterThanOrEqual(known);
    expect(bound - value).toBeLessThan(0.02);
    expect(optimal).toBe(goal === 'speed');
  });

  // Their best paths have moves that only a sliver of pushes makes, and some of those have no command.
  test.each([
    [[652, 335], 250],
    [[865, 473], 88],
    [[-354, -217], 88],
  ])('vq3 in the air: speed from %j in %i ticks is proven too', async (velocity, ticks) => {
    expect(await solveSpeed({ game: vq3, medium: 'air', velocity, ticks })).toMatchObject({ optimal: true });
  });

  test.each(['air', 'ground'])('elite-force, %s: a move that truncates to rest is searched too', async (medium) => {
    const problem = { game: games['elite-force'], medium, velocity: [medium === 'air' ? -7 : -28, 0], ticks: 1 };
    const { value, bound, run } = await solveDistance(problem);
    const straight = play(run, [{ forward: 1, right: 1, yaw: 45 }]);
    expect(speedOf(straight)).toBe(0);
    expect(Math.min(value + 1e-6, bound)).toBeGreaterThan(straight.origin[0]);
  });

  test('distance on the ground is searched in full', async () => {
    const { value, bound } = await solveDistance({ game: vq3, medium: 'ground', ticks: 60 });
    expect(bound - value).toSatisfy((gap) => gap >= 0 && gap < 0.02);
  });

  test('from a backward start, Source comes round without braking, and the bound charges for that', async () => {
    const { value, bound } = await solveDistance({ game: games.source, medium: 'air', velocity: [-300, 0], ticks: 88 });
    expect(value).toBeGreaterThan(355);
    expect(bound).toSatisfy((most) => most >= value && most < 420);
  });

  test('the longest problem is answered, and far better than by the best angle of each tick', async () => {
    const { value } = await solveSpeed({ game: vq3, medium: 'air', velocity: [500, 0], ticks: 10_000 });
    expect(value).toBeGreaterThan(7400);
  });

  test('the top ground speed of vq3 is the published one', async () => {
    const { run, optimal } = await solveSpeed({ game: vq3, medium: 'ground', ticks: 600 });
    const [x, y] = run.frames.at(-1).state.velocity.map(Math.abs);
    expect([Math.max(x, y), Math.min(x, y), optimal]).toEqual([403, 91, true]);
  });

  test('Source gains 900 in speed² with each tick in the air', async () => {
    const { value, bound } = await solveSpeed({ game: games.source, medium: 'air', velocity: [250, 0], ticks: 50 });
    expect(value).toBeCloseTo(Math.sqrt(250 * 250 + 50 * 900), 2);
    expect(bound - value).toBeLessThan(0.05);
  });

  test.each(['simplekz', 'kztimer'])('%s finds its prestrafe', async (name) => {
    const { value } = await solveSpeed({ game: games[name], medium: 'ground', velocity: [250, 0], ticks: 100 });
    expect(value).toBeGreaterThan(275);
  });
});

describe('against brute force through step', () => {
  const key = (units) => units / 127;
  const KEYS = [
    { forward: 1, right: 1 },
    { forward: 1 },
    { right: 1 },
    { forward: 1, right: key(50) },
    { forward: key(70), right: key(70) },
    { right: key(6) },
  ];

  /** Every velocity that a tick leads to, at each `stride`th yaw, with the furthest player who has it. */
  function nextPlayers(players, { game, world }, stride, keySets) {
    const found = new Map();
    const trial = createPlayer(game);
    for (const player of players) {
      for (const keys of keySets) {
        const command = { ...keys, yaw: 0 };
        for (let yawIndex = 0; yawIndex < 65536; yawIndex += stride) {
          command.yaw = (yawIndex * 360) / 65536;
          copyPlayer(trial, player);
          step(trial, command, world);
          const cell = trial.velocity[0] * 65536 + trial.velocity[1];
          if (!found.has(cell)) found.set(cell, createPlayer(game));
          else if (found.get(cell).origin[0] >= trial.origin[0]) continue;
          copyPlayer(found.get(cell), trial);
        }
      }
    }
    return [...found.values()];
  }

  const component = fc.oneof(
    fc.integer({ min: -700, max: 700 }),
    fc.integer({ min: -2000, max: 2000 }).map((n) => n / 100),
  );

  test.each(['vq3', 'cpm', 'elite-force'])('one tick of %s, over every yaw', async (name) => {
    const agrees = async (velocity, medium) => {
      const problem = { game: games[name], medium, velocity, ticks: 1 };
      const [speed, distance] = [await solveSpeed(problem), await solveDistance(problem)];
      const ends = nextPlayers([createPlayer(speed.run.game, speed.run.start)], speed.run, 1, KEYS.slice(0, 3));
      expect(speed).toMatchObject({ value: Math.max(...ends.map(speedOf)), optimal: true });
      const furthest = Math.max(...ends.map(scores.distance));
      expect(distance.value).toBeCloseTo(furthest, 3);
      expect(distance.bound).toBeGreaterThanOrEqual(furthest);
    };
    await fc.assert(fc.asyncProperty(fc.tuple(component, component), fc.constantFrom('air', 'ground'), agrees), {
      numRuns: 4,
    });
  });

  test.each([
    ['vq3', [500, 0], 3],
    ['vq3', [-330.5, 171.25], 2],
    ['elite-force', [260, -90], 2],
    ['cpm', [410, 77], 2],
  ])('%s from %j over %i ticks', async (name, velocity, ticks) => {
    const problem = { game: games[name], medium: 'air', velocity, ticks };
    const [speed, distance] = [await solveSpeed(problem), await solveDistance(problem)];
    let players = [createPlayer(speed.run.game, speed.run.start)];
    for (let tick = 0; tick < ticks; tick++) {
      const leaders = players.sort((a, b) => speedOf(b) - speedOf(a)).slice(0, 2);
      players = [
        ...nextPlayers(leaders, speed.run, 1, KEYS.slice(0, 3)),
        ...nextPlayers(players, speed.run, 193, KEYS),
      ];
    }
    expect(speed).toMatchObject({ value: Math.max(...players.map(speedOf)), optimal: true });
    const furthest = Math.max(...players.map(scores.distance));
    expect(distance.value).toBeGreaterThan(furthest - 0.001);
    expect(distance.bound).toBeGreaterThanOrEqual(furthest);
  });

  test.each([
    ['vq3', 'ground', [380, 95], 1009],
    ['elite-force', 'ground', [-20, 7], 1009],
    ['source', 'air', [-120, 45], 1009],
  ])('distance in %s, %s, from %j over two ticks', async (name, medium, velocity, stride) => {
    const { value, bound, run } = await solveDistance({ game: games[name], medium, velocity, ticks: 2 });
    const first = nextPlayers([createPlayer(run.game, run.start)], run, stride, KEYS.slice(0, 5));
    const furthest = Math.max(...nextPlayers(first, run, stride, KEYS.slice(0, 1)).map(scores.distance));
    expect(value).toBeGreaterThan(furthest - 0.02);
    expect(bound).toBeGreaterThanOrEqual(furthest);
  });
});

describe.each(Object.keys(games))('in %s', (name) => {
  const game = games[name];

  test('the run replays to the value, and no bot or random play passes the bound', async () => {
    const component = fc.oneof(
      fc.constant(0),
      fc.integer({ min: -60000, max: 60000 }).map((n) => n / 100),
    );
    const problems = fc.record({
      goal: fc.constantFrom('speed', 'distance'),
      medium: fc.constantFrom('air', 'ground'),
      velocity: fc.tuple(component, component),
      ticks: fc.integer({ min: 1, max: game.snap === 'none' ? 20 : 5 }),
    });
    const holds = async ({ goal, ...problem }) => {
      const { value, bound, run } = await solvers[goal]({ game, ...problem });
      expect(run.commands).toHaveLength(problem.ticks);
      expect(verifyRun(run).ok).toBe(true);
      expect(scores[goal](play(run, run.commands))).toBe(value);
      expect(run.frames.every(({ state }) => state.onGround === (problem.medium === 'ground'))).toBe(true);
      expect(value).toBeLessThanOrEqual(bound);

      const bot = createPlayer(game, run.start);
      const strafer = new Strafer();
      while (bot.ticks < problem.ticks) {
        const { forward, right, yaw } = strafer.bestKeys(bot, {}, run.world);
        step(bot, { forward, right, yaw }, run.world);
      }
      expect(scores[goal](bot)).toBeLessThanOrEqual(Math.min(bound, value + 0.05));
      for (let seed = 0; seed < 30; seed++) {
        const commands = randomCommands(seed, problem.ticks).map((command) => ({ ...command, jump: false }));
        expect(scores[goal](play(run, commands))).toBeLessThanOrEqual(bound);
      }
    };
    await fc.assert(fc.asyncProperty(problems, holds), { numRuns: 4 });
  });
});

describe('other rules', () => {
  const problem = { medium: 'air', velocity: [400, 0], ticks: 20 };

  test('settings and the length of a command are searched exactly too', async () => {
    const game = configure(vq3, { g_speed: 500, pmove_fixed: 0 });
    const { value, optimal, covers } = await solveSpeed({ ...problem, game, msec: 11 });
    expect(value).toBeGreaterThan(500);
    expect(optimal).toBe(true);
    expect(covers).toContain('11 ms');
  });

  test('a command that is cut into steps has a bound but no proof', async () => {
    const { value, bound, optimal } = await solveSpeed({ ...problem, game: configure(vq3, { pmove_msec: 4 }) });
    expect(value).toBeGreaterThan(430);
    expect(bound).toBeGreaterThan(value);
    expect(optimal).toBe(false);
  });

  test('a long one of those does as well as the best angle of each tick', async () => {
    const game = configure(vq3, { pmove_msec: 4 });
    expect((await solveSpeed({ game, medium: 'air', velocity: [500, 0], ticks: 1000 })).value).toBeGreaterThan(1417);
  });

  test('a derived game keeps its proof if only its numbers or its jump are new', async () => {
    const game = deriveIdTech3(vq3, { name: 'mine', rules: { groundAccelerate: 3, jump: () => {} } });
    expect(await solveSpeed({ ...problem, game, medium: 'ground' })).toMatchObject({ optimal: true });
  });

  test('a derived game with a push of its own gets an answer and no bound', async () => {
    const windy = (parent) => ({
      airAccelerate: (player) => {
        parent.airAccelerate(player);
        player.velocity[0] += 5;
      },
    });
    const answer = await solveSpeed({ ...problem, game: deriveIdTech3(vq3, { name: 'mine', rules: windy }) });
    expect(answer).toMatchObject({ bound: null, optimal: false, covers: expect.stringMatching(/no limit/) });
    expect(answer.value).toBeGreaterThan(520);
  });

  describe('a derived game whose stage only wraps its parent', () => {
    const rules = (parent) => ({ airAccelerate: (player) => parent.airAccelerate(player) });

    test.each(['vq3', 'cpm', 'elite-force'])('keeps the bound of %s if it says so', async (name) => {
      const game = deriveIdTech3(games[name], { name: 'mine', rules, keepsBounds: ['airAccelerate'] });
      const { value, bound } = await solveSpeed({ ...problem, ticks: 5, game: games[name] });
      expect(await solveSpeed({ ...problem, ticks: 5, game })).toMatchObject({ value, bound, optimal: true });
    });

    test('is told how to, and cannot pass on a bound that it does not have', async () => {
      const silent = deriveIdTech3(vq3, { name: 'silent', rules });
      const game = deriveIdTech3(silent, { name: 'mine', rules, keepsBounds: ['airAccelerate'] });
      const covers = expect.stringMatching(/"airAccelerate".*"keepsBounds"/);
      expect(await solveSpeed({ ...problem, game })).toMatchObject({ bound: null, covers });
      expect(() => deriveIdTech3(vq3, { name: 'mine', keepsBounds: ['airAcelerate'] })).toThrow(/"airAccelerate"/);
    });
  });

  test('a search that passes the memory cap falls back on the plain bound', async () => {
    const { value, bound, optimal } = await solveDistance({ ...problem, game: vq3, ticks: 150, memoryMb: 1 });
    expect(optimal).toBe(false);
    expect(value / bound).toBeGreaterThan(0.9);
    expect(value / bound).toBeLessThan(0.99);
  });
});

test('a search reports its progress and can be aborted', async () => {
  const controller = new AbortController();
  const reports = [];
  const onProgress = (progress) => reports.push(progress) && controller.abort(new Error('enough'));
  const solving = solveSpeed({ game: games.cpm, medium: 'air', ticks: 500, signal: controller.signal, onProgress });
  await expect(solving).rejects.toThrow('enough');
  expect(reports).toMatchObject([{ stage: expect.any(String), done: expect.any(Number) }]);
});

test.each([
  [{ ticks: 0 }, /"ticks" must be a whole number/],
  [{ ticks: 1e9 }, /too many to search; the most is 10000/],
  [{ ticks: 5000, msec: 100 }, /may fall past/],
  [{ velocity: [1, Number.NaN] }, /"velocity" must be a number/],
  [{ velocity: [1, 2, 3] }, /must be horizontal/],
  [{ medium: 'water' }, /"medium" must be/],
  [{ game: 'simplekz', msec: 8 }, /only at 128 Hz/],
])('%o is refused', async (change, message) => {
  await expect(solveSpeed({ medium: 'air', ticks: 10, ...change, game: games[change.game] ?? vq3 })).rejects.toThrow(
    message,
  );
});

describe('wishdir solve', () => {
  test.each([
    ['', /with pmove_fixed 0\nspeed .*proven optimal/],
    [' --set pmove_fixed=1', /with pmove_fixed 1/],
  ])('--msec%s follows the rule of compare, and says so', async (more, text) => {
    expect((await wishdir(`solve speed --velocity 500,0 --ticks 5 --msec 11${more}`.split(' '))).stdout).toMatch(text);
  });

  test('writes a run that replays to the value, and its keys as a table', async () => {
    const cwd = scratch();
    const args = 'solve distance --game q3 --velocity 400,-150 --ticks 30 --ground --json --out a.jsonl --csv -';
    const table = await wishdir(args.split(' '), { cwd });
    expect(table.stdout.split('\n')).toHaveLength(32);
    expect(table.stdout).toMatch(/^tick,time,msec,forward,right,.*yaw/);
    const { value } = JSON.parse((await wishdir(args.split(' ').slice(0, -4), { cwd })).stdout);
    const run = await loadRun(`${cwd}/a.jsonl`);
    expect(play(run, run.commands).origin[0]).toBe(value);
  });

  test('says what is proven, and over which inputs', async () => {
    const { stdout } = await wishdir('solve speed --velocity 500,0 --ticks 88 --air'.split(' '));
    expect(stdout).toMatch(/643\.208 units\/s, proven optimal\ncovers +commands of 8 ms with any view and any keys/);
  });

  test('refuses what makes no sense', async () => {
    expectRefusal(await wishdir('solve speed --air --ground'.split(' ')), /--air.*--ground/);
    expectRefusal(await wishdir('solve speed --ticks 100000000'.split(' ')), /too many to search/);
  });

  // Each problem is one that the search itself would refuse, so the name was looked at first.
  test.each([
    'speed --ticks 20000 --out no/a.jsonl',
    'longjump -g vq3 --set g_gravity=0 --csv no/a.csv',
    'gap --set g_gravity=0 --out no/a.jsonl',
    'gap --table -g vq3 --set g_gravity=0 --plot no/a.svg',
  ])('%s names the file before it searches', async (words) => {
    expectRefusal(await wishdir(['solve', ...words.split(' ')], { cwd: scratch() }), /cannot write no\/a\./);
  });

  test('refuses two names for one file', async () => {
    expectRefusal(await wishdir('solve speed --out a.csv --csv ./a.csv'.split(' '), { cwd: scratch() }), /both name/);
  });
});
