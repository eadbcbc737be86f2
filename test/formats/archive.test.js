import { gzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { listArchive, listPk3Maps, readBsp, readPk3, readRecording, readWorld } from '../../src/formats/index.ts';
import { writeMap, yard } from '../support/bsp-writer.js';

const map = writeMap(yard);
const other = writeMap({ entities: '{ "classname" "info_player_start" }' });
const junk = Buffer.from('old');
const pk3 = zipSync({ 'maps/yard.bsp': map });
const refusal = (code, text) => expect.objectContaining({ code, message: expect.stringContaining(text) });

describe('a map', () => {
  test.each([
    ['yard.bsp', map],
    ['yard.BSP.GZ', gzipSync(map)],
    ['yard.gz', gzipSync(map)],
    ['joined.bsp.gz', Buffer.concat([gzipSync(map.subarray(0, 99)), gzipSync(map.subarray(99))])],
    ['yard.pk3.gz', gzipSync(pk3)],
    ['bare.zip', zipSync({ 'yard.bsp': map, 'info.json': junk })],
    ['pack.zip', zipSync({ 'pack/yard.pk3': pk3, '__MACOSX/pack/._yard.pk3': junk, 'readme.txt': junk })],
    ['deep.zip', zipSync({ 'a.zip': zipSync({ 'yard.pk3.gz': gzipSync(pk3) }) })],
    ['prefixed.pk3', Buffer.concat([Buffer.alloc(1000), pk3])],
    ['backup.pk3', zipSync({ 'backup/yard.bsp': junk, 'maps/yard.bsp': map, 'old/maps/a.bsp': junk, 'a.zip': junk })],
    ['twice.pk3', zipSync({ 'maps/YARD.bsp': junk, 'maps/yard.bsp': map })],
    ['quake-live.bsp', Buffer.from(map).fill(47, 4, 5)],
  ])('opens from %s', async (name, bytes) => {
    const { world, level } = await readWorld(bytes, name);
    expect(world).toEqual(readBsp(map));
    expect(level.world).toBe(world);
  });

  test('in maps/ comes before one of the same name elsewhere, which a path still reaches', () => {
    const bytes = zipSync({ 'backup/yard.bsp': other, 'maps/yard.bsp': map });
    expect(listPk3Maps(bytes)).toEqual(['yard']);
    expect(readPk3(bytes, 'yard')).toEqual(readBsp(map));
    expect(readPk3(bytes, 'backup/yard.bsp')).toEqual(readBsp(other));
  });

  test('among several must be named, by its path if two share a name', async () => {
    const bytes = zipSync({ 'a.pk3': pk3, 'b.pk3': zipSync({ 'maps/yard.bsp': other, 'maps/void.bsp': other }) });
    const names = ['a.pk3/maps/yard.bsp', 'b.pk3/maps/yard.bsp', 'void'];
    const several = `x.zip: the archive holds 3 maps; name one of "${names.join('", "')}"`;
    await expect(readWorld(bytes, 'x.zip')).rejects.toEqual(refusal('bad-usage', several));
    await expect(readWorld(bytes, 'x.zip', { map: 'yard' })).rejects.toEqual(refusal('bad-usage', 'holds 2 maps'));
    const read = await readWorld(bytes, 'x.zip', { map: ([first]) => first });
    expect(read).toMatchObject({ maps: names, map: names[0], world: readBsp(map) });
  });
});

test.each([
  ['cut.bsp.gz', gzipSync(map).subarray(0, 200), 'bad-file', 'cut.bsp.gz: the gzip data is cut short'],
  ['bit.bsp.gz', Buffer.from(gzipSync(map, { level: 0 })).fill(1, 500, 501), 'bad-file', 'wrong checksum'],
  ['inner.zip', zipSync({ 'a.pk3': junk }), 'bad-file', 'inner.zip: "a.pk3": the archive is cut'],
  ['deep.zip', [1, 2, 3].reduce((inner) => zipSync({ 'a.zip': inner }), pk3), 'too-large', 'nested 3 deep'],
  ['none.zip', zipSync({ 'a.txt': junk }), 'bad-file', 'holds no map'],
])('%s is refused', async (name, bytes, code, text) => {
  await expect(readWorld(bytes, name)).rejects.toEqual(refusal(code, text));
});

test('a gzip is stopped at its limit, whatever size it states', () => {
  const bomb = Buffer.from(gzipSync(new Uint8Array(2 ** 21)));
  bomb.writeUInt32LE(1, bomb.length - 4);
  expect(() => listArchive(bomb, 'a.gz')[0].read(2 ** 20)).toThrow(refusal('too-large', 'at most 1 MiB'));
});

test('a zip of several recordings lists them, and a fault names the one that has it', () => {
  const bytes = zipSync({ 'runs/a[df.vq3]01.234(b).dm_68': junk, 'b.replay.gz': gzipSync(junk), 'yard.pk3': pk3 });
  expect(() => readRecording(bytes, 'x.zip')).toThrow('holds 2 recordings; name one of "a[df.vq3]01.234(b)", "b"');
  expect(() => readRecording(bytes, 'x.zip', { recording: 'A[df.vq3]01.234(b)' })).toThrow('x.zip: "runs/a[');
  expect(() => readRecording(bytes, 'x.zip', { recording: 'b' })).toThrow('x.zip: "b.replay": it is cut off');
});
