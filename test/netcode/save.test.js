import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInWorld, cpm, createPlayer, games, stateOf, step, vq3, WishdirError } from '../../src/index.ts';
import { checksum } from '../../src/math/hash.ts';
import { restorePlayer, savePlayer } from '../../src/netcode/index.ts';
import { randomCommands } from '../support/random-play.js';

const course = builtInWorld('course');

function played(game, seed, count, origin = [0, 0, 64]) {
  const player = createPlayer(game, { origin });
  for (const command of randomCommands(seed, count, game.tickMsec)) step(player, command, course);
  return player;
}

/** Changes saved bytes and makes their sum right again. */
function forged(bytes, change) {
  const copy = bytes.slice();
  const view = new DataView(copy.buffer);
  change(view);
  view.setUint32(copy.length - 4, checksum(copy, 0, copy.length - 4), true);
  return copy;
}

describe.each(Object.keys(games))('%s', (name) => {
  const game = games[name];
  // The KZ modes run at one tick rate only. Elsewhere an odd length leaves timers that no float32 holds.
  const lengths = name.includes('kz') ? [game.tickMsec] : [game.tickMsec, 8.3];

  test('a restored player carries on exactly, whatever they did before', () => {
    const places = fc.constantFrom([0, 0, 64], [1100, 1100, 100], [-1400, -500, 64], [300, -1000, 400]);
    fc.assert(
      fc.property(fc.nat(), fc.nat(400), places, fc.constantFrom(...lengths), (seed, count, origin, msec) => {
        const saved = played(game, seed, count, origin);
        step(saved, { msec }, course);
        const restored = played(game, seed + 1, 100);
        restorePlayer(restored, savePlayer(saved));
        expect([restored.ticks, stateOf(restored)]).toEqual([saved.ticks, stateOf(saved)]);
        for (const command of randomCommands(seed + 2, 200, msec)) {
          step(saved, command, course);
          step(restored, command, course);
        }
        expect(savePlayer(restored)).toEqual(savePlayer(saved));
      }),
      { numRuns: 25 },
    );
  });

  test('any flipped bit or cut is refused, and changes nothing', () => {
    const bytes = savePlayer(played(game, 1, 90));
    const player = createPlayer(game);
    for (let at = 0; at < bytes.length; at++) {
      expect(() => restorePlayer(player, bytes.with(at, bytes[at] ^ (1 << (at % 8))))).toThrow(/damaged/);
      expect(() => restorePlayer(player, bytes.subarray(0, at))).toThrow(/damaged/);
    }
    expect(stateOf(player)).toEqual(stateOf(createPlayer(game)));
  });

  test('no bad number enters, even under a right sum', () => {
    const bytes = savePlayer(played(game, 2, 90));
    const values = fc.oneof(fc.constantFrom(Number.NaN, Infinity, 3e38, -1), fc.float());
    fc.assert(
      fc.property(fc.nat(bytes.length - 8), values, (at, value) => {
        const player = createPlayer(game);
        try {
          restorePlayer(
            player,
            forged(bytes, (view) => view.setFloat32(at, value, true)),
          );
        } catch (error) {
          expect(error).toBeInstanceOf(WishdirError);
          expect(stateOf(player)).toEqual(stateOf(createPlayer(game)));
        }
        for (const command of randomCommands(at, 20, game.tickMsec)) step(player, command, course);
        expect(JSON.stringify(stateOf(player))).not.toContain('null');
      }),
      { numRuns: 200 },
    );
  });
});

test('bytes may come as an ArrayBuffer, or from the middle of a larger one', () => {
  const saved = played(cpm, 3, 50);
  const bytes = savePlayer(saved);
  for (const given of [bytes.buffer, Buffer.from([9, ...bytes, 9]).subarray(1, -1)]) {
    const player = createPlayer(cpm);
    restorePlayer(player, given);
    expect(stateOf(player)).toEqual(stateOf(saved));
  }
});

test('a refusal names its cause', () => {
  const bytes = savePlayer(createPlayer(cpm));
  expect(() => restorePlayer(createPlayer(vq3), bytes)).toThrow('saved player: it is of another game than vq3');
  const newer = createPlayer(cpm);
  newer.hidden.stamina = 0;
  expect(() => restorePlayer(newer, bytes)).toThrow('saved player: it has other fields than this version of cpm');
  expect(() => restorePlayer(createPlayer(cpm), 'text')).toThrow(/must be a Uint8Array or an ArrayBuffer/);
  const broken = createPlayer(cpm);
  broken.velocity[1] = Number.NaN;
  expect(() => savePlayer(broken)).toThrow('cannot save the player: "velocity.1" cannot be NaN');
});
