import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Store } from '../../lab/views/play/store.ts';
import { parseStored } from '../../lab/views/play/stored.ts';

const KEY = 'wishdir-lab';
/** Never edit this file: every later release must open it. */
const VERSION_1 = readFileSync(new URL('../fixtures/lab-stored-1.json', import.meta.url), 'utf8');
const [RECORD] = JSON.parse(VERSION_1).records;

function storageWith(text) {
  const items = new Map(text === undefined ? [] : [[KEY, text]]);
  const storage = {
    items,
    isFull: false,
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (storage.isFull) throw new DOMException('full', 'QuotaExceededError');
      items.set(key, value);
    },
  };
  return storage;
}

describe('settings and records', () => {
  test('of version 1 open whole, from storage and from a file', () => {
    const { settings, records } = JSON.parse(VERSION_1);
    const added = { mYaw: 0.022, mPitch: 0.022, nullStrafe: false };
    const migrated = { format: 'wishdir-lab', version: 2, settings: { ...settings, ...added }, records };
    expect(parseStored(`${VERSION_1}\r\n`)).toEqual(migrated);
    const storage = storageWith(VERSION_1);
    const store = new Store(() => storage);
    expect([store.trouble.value, store.data.value, storage.getItem(KEY)]).toEqual([undefined, migrated, VERSION_1]);
    store.update({});
    expect(JSON.parse(storage.getItem(KEY))).toEqual(migrated);
  });

  test('keep the best time on each course, and what another tab wrote', () => {
    const storage = storageWith(VERSION_1);
    const [one, other] = [new Store(() => storage), new Store(() => storage)];
    one.update({ fov: 120 }, [{ ...RECORD, timeMs: 11_000 }]);
    other.update({ sound: false }, [
      { ...RECORD, timeMs: 12_000 },
      { ...RECORD, layout: 'other', timeMs: 20_000 },
    ]);
    const { settings, data } = new Store(() => storage);
    expect(settings).toMatchObject({ fov: 120, sound: false, sensitivity: 1.7 });
    expect(data.value.records.map(({ timeMs }) => timeMs)).toEqual([11_000, 61_008, 20_000]);
  });

  test('that one tab deletes are not brought back by another, and a better time since is not deleted', () => {
    const storage = storageWith(VERSION_1);
    const [one, other] = [new Store(() => storage), new Store(() => storage)];
    const times = () => new Store(() => storage).records.map(({ timeMs }) => timeMs);
    one.delete(RECORD);
    other.update({ fov: 120 });
    expect(times()).toEqual([61_008]);
    other.update({}, [{ ...RECORD, timeMs: 9000 }]);
    one.delete(RECORD);
    expect(times()).toEqual([61_008, 9000]);
  });

  const unreadable = [
    ['a newer version', VERSION_1.replace('"version":1', '"version":3'), /newer wishdir \(version 3/],
    ['cut short', VERSION_1.slice(0, 200), /damaged/],
    ['a bad value', VERSION_1.replace('"fov":90', '"fov":900'), /damaged at settings\.fov/],
    ['an unknown key', VERSION_1.replace('"fov"', '"zoom":2,"fov"'), /damaged at settings\.zoom/],
    ['something else', 'null', /not the lab's/],
  ];

  test.each(unreadable)('are never written over %s, and work in memory meanwhile', (_, text, message) => {
    const storage = storageWith(text);
    const store = new Store(() => storage);
    store.update({ fov: 120 }, [RECORD]);
    expect(store.trouble.value.message).toMatch(message);
    expect([...storage.items.values()]).toEqual([text]);
    expect(store.bestAt(RECORD)).toEqual(RECORD);

    store.setAside();
    expect(store.trouble.value).toBeUndefined();
    expect([...storage.items.values()]).toEqual([text, JSON.stringify(store.data.value)]);
    expect(store.settings.fov).toBe(120);
  });

  test('are not written over a newer version that came while the tab was open', () => {
    const storage = storageWith(VERSION_1);
    const store = new Store(() => storage);
    storage.setItem(KEY, unreadable[0][1]);
    store.update({ fov: 120 });
    expect(storage.getItem(KEY)).toBe(unreadable[0][1]);
  });

  test.each(unreadable)('are not read from a file that is %s', (_, text, message) => {
    expect(() => parseStored(text)).toThrow(message);
  });

  test('outlast full storage, and are saved once there is room', () => {
    const storage = Object.assign(storageWith(VERSION_1), { isFull: true });
    const store = new Store(() => storage);
    store.update({ fov: 120 }, [{ ...RECORD, timeMs: 1000 }]);
    expect(store.trouble.value.message).toMatch(/storage is full/);
    expect(storage.getItem(KEY)).toBe(VERSION_1);

    storage.isFull = false;
    store.update({});
    const reopened = new Store(() => storage);
    expect([reopened.settings.fov, reopened.bestAt(RECORD).timeMs]).toEqual([120, 1000]);
  });
});
