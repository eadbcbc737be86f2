import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeDemo } from '../../src/formats/demo/decode.ts';
import { readTimer } from '../../src/formats/demo/defrag.ts';
import { decodeReplay } from '../../src/formats/gokz/decode.ts';
import { readRecording } from '../../src/formats/recording/read.ts';
import { describeWithReference, reference } from '../support/needs.js';
import { freeAirTicks } from './one-tick.js';

const read = (folder, name) => readRecording(readFileSync(reference(folder, name)), name);
const marked = ({ frames }, mark) => frames.filter(({ marks }) => marks?.includes(mark));

describeWithReference('real demos', () => {
  const names = readdirSync(reference('demos')).filter((name) => /\.dm_\d+$/.test(name));

  test('there are 15', () => expect(names).toHaveLength(15));

  test.each(names)('every snapshot of %s is as other decoders give it', (name) => {
    const text = gunzipSync(readFileSync(reference('demos', name.replace(/dm_\d+$/, 'expected.jsonl.gz'))));
    const [header, ...lines] = String(text).trim().split('\n').map(JSON.parse);
    const { snapshots, parts } = decodeDemo(readFileSync(reference('demos', name)), header.protocol);
    const run = read('demos', name);
    expect(snapshots.count).toBe(header.snapshots);
    expect(run.frames).toHaveLength(lines.length);

    const slice = (column, width, index) => column.subarray(width * index, width * (index + 1));
    const same = (ours, theirs) => theirs.every((value, n) => Math.fround(value) === ours[n]);
    const wrong = lines.findIndex((line, index) => {
      const { state, time } = run.frames[index];
      return !(
        ['serverTime', 'pmFlags', 'pmTime', 'movementDir'].every((key) => snapshots[key][index] === line[key]) &&
        time === line.commandTime &&
        state.onGround === line.onGround &&
        same(state.origin, line.origin) &&
        same(state.velocity, line.velocity) &&
        same(slice(snapshots.viewAngles, 3, index), line.viewangles) &&
        same(slice(snapshots.stats, 16, index), line.stats)
      );
    });
    expect(wrong).toBe(-1);

    const maps = parts.filter(({ newMap }) => newMap).map(({ frame, map }) => ({ firstSnapshot: frame, map }));
    expect(maps).toEqual(header.gamestates);
    for (const [key, value] of Object.entries(header.info)) expect(parts[0].info[key.toLowerCase()], key).toBe(value);
    expect(run.recording.cut).toBe(header.end === 'truncated');
    if (header.runTimeMs !== undefined) expect(run.recording.runTimeMs).toBe(header.runTimeMs);
    // Between two followed players the flag may differ too, but that is no teleport.
    const switches = parts.filter(
      ({ newMap, frame }) => !newMap && (snapshots.eFlags[frame] ^ snapshots.eFlags[frame - 1]) & 4,
    );
    expect(marked(run, 'teleport').length + switches.length).toBe(header.teleportToggles);
    if (name.startsWith('df-'))
      expect(lines.findIndex((_, n) => readTimer(snapshots, n, parts[0]) === undefined)).toBe(-1);
  });

  test.each([
    ['vq3', 5, 8000, 0.94],
    ['cpm', 3, 7000, 0.98],
  ])('one tick of our %s gives the next snapshot of a DeFRaG demo, to the bit', (game, demos, pairs, share) => {
    const standard = names.filter((name) => name.startsWith(`df-${game}`) && !name.includes('altered'));
    const runs = standard.map((name) => read('demos', name));
    expect(runs.map((run) => run.game.name)).toEqual(Array(demos).fill(game));
    const ticks = runs.flatMap((run) => [...freeAirTicks(run)]);
    const exact = ticks.filter(({ origin, velocity }) => origin === 0 && velocity === 0);
    expect(ticks.length).toBeGreaterThan(pairs);
    expect(exact.length / ticks.length).toBeGreaterThanOrEqual(share);
  });

  test('each demo of a series has the time that DeFRaG named it with', () => {
    const series = readdirSync(reference('demo-series')).filter((name) => name.endsWith('.dm_68'));
    expect(series).toHaveLength(29);
    for (const name of series)
      expect(read('demo-series', name).recording.runTimeMs).toBe(parseInt(name.split('.')[2], 10));
  });

  test.each(names)('%s, zeroed from any point on, gives only true snapshots', (name) => {
    const bytes = readFileSync(reference('demos', name)).subarray(0, 60_000);
    const { snapshots: whole } = decodeDemo(bytes, Number(name.slice(-2)));
    for (let at = Math.floor(0.9 * bytes.length), tries = 0; tries < 20; tries++, at += 7) {
      const { snapshots, cut } = decodeDemo(Buffer.from(bytes).fill(0, at), Number(name.slice(-2)));
      expect(cut).toBe(true);
      expect(snapshots.count).toBeGreaterThan(whole.count / 2);
      expect(snapshots.velocity.slice(-6)).toEqual(whole.velocity.slice(0, 3 * snapshots.count).slice(-6));
      expect(snapshots.origin.slice(-6)).toEqual(whole.origin.slice(0, 3 * snapshots.count).slice(-6));
    }
  });

  test('altered settings, haste, knockback and double jumps are found', () => {
    const altered = read('demos', 'df-vq3-altered.dm_68');
    expect(altered.game.settings).toMatchObject({ g_speed: 350, pmove_fixed: 0 });
    expect(altered.recording).toMatchObject({ commandMsec: 5, caveats: { length: 2 } });

    const weapons = read('demos', 'df-vq3-weapons.dm_68');
    expect(weapons.game.settings.g_speed).toBe(320);
    expect(new Set(marked(weapons, 'altered').map(({ settings }) => settings.g_speed))).toEqual(new Set([416]));
    expect(marked(weapons, 'knockback').length).toBeGreaterThan(0);
    expect(marked(read('demos', 'df-vq3-strafe.dm_68'), 'knockback')).toEqual([]);

    const jumps = marked(read('demos', 'df-cpm-doublejump.dm_68'), 'jump');
    expect(jumps.filter(({ state }) => state.velocity[2] > 360 && state.extra.jumpTimer === 400)).toHaveLength(2);
  });

  test("Quake Live's own event numbers mark jumps and pads, and a followed player is no spectator", () => {
    const duel = read('demos', 'ql-duel.dm_91');
    const rising = (frames, speed) => frames.filter(({ state }) => state.velocity[2] > speed).length / frames.length;
    expect(rising(marked(duel, 'jump'), 200)).toBeGreaterThan(0.9);
    expect(rising(marked(duel, 'jumpPad'), 400)).toBe(1);
    expect(marked(duel, 'spectating').length / duel.frames.length).toBeLessThan(0.01);
  });
});

describeWithReference('real GOKZ replays', () => {
  test.each([
    ['v1-kzt-kz_reach_v2-pro', 'kztimer', '0.17.1', 12610, 98.515625, 0, 2284, [115.7838, -1059.6135, -495.87982]],
    ['v1-skz-kz_mac-nub', 'simplekz', '0.17.1', 10649, 83.1953125, 6, 3291, [-21.947235, 343.4386, 432.1056]],
    ['v1-skz-kz_mac-pro', 'simplekz', '0.17.1', 9341, 72.9765625, 0, 2828, [-18.229496, 334.5631, 436.44702]],
    ['v1-skz-kz_reach_v2-pro', 'simplekz', '0.17.1', 14508, 113.34375, 0, 2785, [93.644005, -1215.9288, -492.41913]],
    [
      'v2-skz-kz_bombu-part-reencoded',
      'simplekz',
      '3.0.4',
      7200,
      82.890625,
      0,
      1609,
      [-130.72382, 257.39627, -234.67282],
    ],
    ['v2-skz-kz_bombu-part', 'simplekz', '3.0.1', 7200, 82.890625, 0, 1609, [-130.72382, 257.39627, -234.67282]],
  ])('%s', (name, game, plugin, count, seconds, teleports, onGround, origin) => {
    const { header } = decodeReplay(readFileSync(reference('gokz', `${name}.replay`)));
    const run = read('gokz', `${name}.replay`);
    expect(header).toMatchObject({ plugin, run: { seconds, teleports } });
    expect(run.game.name).toBe(game);
    expect(run.recording).toMatchObject({ runTimeMs: 1000 * seconds, cut: false });
    expect(run.frames).toHaveLength(count);
    expect(run.frames.filter(({ state }) => state.onGround)).toHaveLength(onGround);
    expect(run.frames[1000].state.origin).toEqual(origin.map(Math.fround));

    // A tick starts from one derived velocity and is held against another. Walls make up the rest.
    const tolerance = 2 * run.recording.velocityError + 1e-4;
    const ticks = [...freeAirTicks(run, 0.1)];
    expect(ticks.length).toBeGreaterThan(count / 2);
    expect(ticks.filter(({ velocity }) => velocity <= tolerance).length / ticks.length).toBeGreaterThan(0.85);
  });

  test("a player's six teleports are found from origins alone", () => {
    expect(marked(read('gokz', 'v1-skz-kz_mac-nub.replay'), 'teleport')).toHaveLength(6);
    expect(marked(read('gokz', 'v1-skz-kz_mac-pro.replay'), 'teleport')).toHaveLength(0);
  });

  test("a replay with 3.0.1's faulty coding gives the same frames as a sound one", () => {
    const { frames } = read('gokz', 'v2-skz-kz_bombu-part.replay');
    expect(JSON.stringify(frames)).toBe(JSON.stringify(read('gokz', 'v2-skz-kz_bombu-part-reencoded.replay').frames));
    expect([frames[256].marks, frames[257].marks]).toEqual([['gap'], ['stalled']]);
  });
});
